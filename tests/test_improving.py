"""An author's whole job, typed from docs/improving.md."""

import re

import pytest

from tests.support import ROOT, shell

PAGE = (ROOT / "docs/improving.md").read_text()


def steps():
    """Each command on the page, and what it is shown to print."""
    session = "".join(re.findall(r"```text\n(.*?)```", PAGE, re.S))
    return [step.partition("\n")[::2] for step in re.split(r"^\$ ", session, flags=re.M)[1:]]


def pattern(shown):
    """Figures and the hashes in folders' names may differ, and `...` is any lines."""
    pieces = re.split(r"(\.\.\.\n|\b[0-9a-f]{8}\b|[-+]?[0-9][0-9.]*(?<!\.)\b)", shown)
    wild = {True: r"(.*\n)*", False: r"\S+"}
    return "".join(
        wild[piece == "...\n"] if index % 2 else re.escape(piece)
        for index, piece in enumerate(pieces)
    )


@pytest.mark.extended
def test_an_author_rates_a_starter_finds_its_worst_mistake_tunes_it_and_proves_the_gain(tmp_path):
    (making, _), *job = steps()
    shell(making, tmp_path)
    folder = tmp_path / "mine"
    (folder / "tune.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE, re.S)[1])
    printed, offered = [], ("", "")
    for command, shown in job:
        # The page's reader types the command that the last one printed for them.
        printed.append(shell(command.replace(*offered), folder).stdout)
        assert re.fullmatch(pattern(shown).replace(r"\ \ ", r"\ +"), printed[-1]), printed[-1]
        offered = shown.splitlines()[-1], printed[-1].splitlines()[-1]
    rated, reviewed, tuned, proved = printed
    elo, low, high = map(int, re.findall(r"[-+][0-9]+", rated)[:3])
    assert high - 300 < low < elo < high
    assert re.search(r"The worst of mine\n +Game [0-9]+, move [0-9]+: .* loses", reviewed)
    assert float(tuned.splitlines()[1].split()[2]) > 2
    assert "H1 accepted" in proved
