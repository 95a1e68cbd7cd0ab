"""The manual's links lead somewhere, and its commands print what it shows.

docs/internals/architecture.md says what is done with each kind of block.
"""

import doctest
import re

import pytest

from alak_gtp.cli.main import main
from tests.support import ON_PATH, ROOT, shell

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# What these print depends on the clock, the version, or the play of engines that may be retrained.
VARYING = re.compile(
    r"alak (tournament|report|rate|tune|problems|--version)|--move-time|\.log|\.csv|learn\.py"
)


def blocks(page, *languages):
    return [text for language, text in BLOCK.findall(page.read_text()) if language in languages]


def pages_with(*languages):
    pages = [page for page in PAGES if blocks(page, *languages)]
    return pytest.mark.parametrize("page", pages, ids=name_of)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text()))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_a_file_and_its_heading(page):
    for name, anchor in re.findall(r"\]\((?!http|;)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    assert [page for page in PAGES[1:] if f"({name_of(page)})" not in README.read_text()] == []


def test_the_flags_exist_in_commands_that_cannot_be_run_here(capsys):
    text = "".join(block for page in PAGES for block in blocks(page, "shell"))
    commands = re.findall(r'\balak (\w+)([^"\n]*)', re.sub(r"#.*", "", text))
    assert len(commands) > 10
    for name, arguments in commands:
        with pytest.raises(SystemExit):
            main([name, "--help"])
        known = re.findall(r"--[\w-]+", capsys.readouterr().out)
        assert set(re.findall(r"--[\w-]+", arguments)) <= set(known), name


@pages_with("pycon")
def test_python_prints_what_is_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", ON_PATH)
    outcome = doctest.testfile(str(page), module_relative=False)
    assert outcome.attempted
    assert not outcome.failed


def outline(line):
    """The line without what may differ between runs: figures, moves, hashes and spacing."""
    line = re.sub(r"\b[0-9a-f]{8}\b", "#", line)  # First, or a hash's digits would be a number.
    line = re.sub(r"\b[A-Z]1\b|[▁-█]+|[-+>]?\d[\d.,]*(?<![.,])", "#", line)
    return re.sub(r"(above|below|# to) #|(?<= )-(?= )", "#", " ".join(line.split()))


def assert_shown(command, shown, printed):
    shown_lines = shown.strip().splitlines()
    if VARYING.search(command):
        lines = {"...", *map(outline, printed.splitlines())}
        assert [line for line in shown_lines if outline(line) not in lines] == [], printed
    else:
        pattern = "".join(
            r"(.*\n)*" if line == "..." else re.escape(line) + r" *\n" for line in shown_lines
        )
        assert re.fullmatch(pattern + r"\s*", printed.lstrip() + "\n"), printed


@pytest.mark.extended
@pytest.mark.timeout(600)
@pages_with("console", "sh")
def test_a_reader_can_follow_the_page_from_the_top(page, tmp_path):
    folder, offered = tmp_path, ("", "")
    for language, block in BLOCK.findall(page.read_text()):
        if language in ("toml", "python") and (named := re.match(r"# (\S+\.\w+)\n", block)):
            (folder / named[1]).write_text(block)
        elif language == "sh":
            assert "Traceback" not in shell(block, folder).stderr
        elif language == "console":
            for step in re.split(r"(?m)^\$ ", block)[1:]:
                command, _, shown = step.partition("\n")
                if command.startswith("cd "):
                    folder /= command.removeprefix("cd ")
                    continue
                # A reader copies the command that the last one offered, with its own folder's name.
                printed = shell(f"exec 2>&1\n{command.replace(*offered)}", folder).stdout
                assert_shown(command, shown, printed)
                offers = [re.findall(r"(?m)^alak .*", text)[-1:] for text in (shown, printed)]
                offered = (*offers[0], *offers[1]) if all(offers) else ("", "")
