"""`alak report --publish`."""

import csv
import html
import json
import re
import shlex
from dataclasses import replace

import pytest

from alak_gtp import read_sgf
from alak_tournament.publishing.mistakes import GAMES_REVIEWED, games_to_review
from alak_tournament.publishing.own_logs import MAX_SHOWN_BYTES, own_stderr
from alak_tournament.publishing.publisher import publish
from alak_tournament.publishing.site import folder_names
from alak_tournament.reports.joining import Joined
from alak_tournament.storage.folder import Folder
from alak_tournament.storage.reviews import game_key
from tests.alak_tournament.reports.classes import (
    class_folder,
    hand_in,
    manifest_of,
    round_robin,
    run_of,
    unpacked,
)
from tests.alak_tournament.running import alak, contents, folder_of, lines_of, record

ENTRIES = ["ada", "bo", "José N"]


def class_with_secrets(path):
    """Each engine has crashed once, and has words of its own in every place that holds some."""
    manifest = manifest_of(ENTRIES, ["yardstick"], games=6)
    games = list(round_robin(manifest))
    for number, engine in enumerate(manifest.engines, start=1):
        name = engine.name
        engine.settings = {"command": [f"/home/{name}'s secret command"], "source": "secret path"}
        at = next(at for at, game in enumerate(games) if game.black == name)
        words = {key: f"{name}'s secret {key}" for key in ("detail", "stderr", "worker")}
        games[at] = replace(games[at], result="W+F", reason="crash", **words)
        log = path / f"stderr-{number}-{name.replace(' ', '_')}.log"
        log.write_text(f"{name}'s secret log")
    folder = class_folder(path, manifest, games)
    for name, status in zip(ENTRIES, ("playing", "kept_earlier", "failed"), strict=True):
        hand_in(folder, name, status)
    return folder


def published(folder, out):
    joined = Joined([folder])
    return publish(out, joined, joined.summary(), lambda stage, done: None)


def all_text(home):
    """All that these files say, with what a page holds packed."""
    text = "\n".join(html.unescape(each.decode()) for each in contents(home).values())
    packed = " ".join(re.findall(r'<script type="text/plain"[^>]*>([^<]*)', text)).split()
    assert packed
    return text + json.dumps([*map(unpacked, packed)], ensure_ascii=False)


def grades(out):
    with open(out / "grades.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return class_with_secrets(tmp_path_factory.mktemp("class"))


@pytest.fixture(scope="module")
def out(folder, tmp_path_factory):
    alak("report", folder.path, "--publish", out := tmp_path_factory.mktemp("out") / "new")
    return out


def test_the_public_page_and_the_grades_hold_nobodys_words(folder, out):
    assert "secret" not in all_text(out / "public") + (out / "grades.csv").read_text()
    assert str(folder.path) not in all_text(out)
    assert [*contents(out / "public")] == [out / "public" / "index.html"]


@pytest.mark.parametrize("name", ENTRIES)
def test_a_private_page_holds_its_owners_words_and_games_and_no_others(out, name):
    home = out / "private" / name
    text = all_text(home)
    kinds = ["build_log", "check", "log", "detail", "stderr", *["message"] * (name != "ada")]
    assert set(re.findall(rf"(?:{name}'s )?secret \w+", text)) == {
        f"{name}'s secret {kind}" for kind in kinds
    }
    games = read_sgf(home / "games.sgf")
    assert [name in (each.properties["PB"], each.properties["PW"]) for each in games] == [True] * 18


def test_the_grades_agree_with_the_records(folder, out):
    def score(name, opponents):
        halves = [
            game.black_half_points if game.black == name else game.white_half_points
            for game in folder.games()
            if {game.black, game.white} in [{name, other} for other in opponents]
        ]
        return pytest.approx(sum(halves) / len(halves) / 2, abs=1e-6)

    rows = grades(out)
    assert [row["rank"] for row in rows] == ["1", "2", "3"]
    assert sorted(path.name for path in (out / "private").iterdir()) == sorted(ENTRIES)
    for row in rows:
        assert float(row["score"]) == score(row["name"], [*ENTRIES, "yardstick"])
        assert float(row["vs_yardstick"]) == score(row["name"], ["yardstick"])
        assert row["page"] == f"private/{row['name']}/index.html"


def test_only_the_games_that_the_pages_name_are_reviewed_and_only_once(folder, out):
    pages = "".join(page.read_text() for page in out.glob("private/*/index.html"))
    named = re.findall(r'href="#game=(\d+)">[^<]*</a>[,.] (?!your first)', pages)
    assert len(named) == GAMES_REVIEWED * len(ENTRIES)
    before, kept = contents(out), lines_of(folder.path / "reviews.jsonl")
    assert {json.loads(line)["game"] for line in kept} == {
        game_key(game) for game in folder.games() if str(game.id) in named
    }
    published(folder, out)
    assert (lines_of(folder.path / "reviews.jsonl"), contents(out)) == (kept, before)


def test_a_mistake_is_its_owners_and_its_command_sets_up_the_position(folder, out):
    page = html.unescape((out / "private" / "ada" / "index.html").read_text())
    found = re.findall(r'(?s)data-game="(\d+)" data-move="(\d+)".*?<code>alak (.*?)</code>', page)
    games = {game.id: game for game in folder.games()}
    assert {(games[int(id)].white, games[int(id)].black)[int(n) % 2] for id, n, _ in found} == {
        "ada"
    }
    id, number, command = found[0]
    script = alak(*shlex.split(command), cwd=out / "private" / "ada").stdout
    assert re.findall(r"(?m)^play \w+ (\w+)", script) == games[int(id)].moves[: int(number) - 1]


def test_the_games_reviewed_are_distinct_losses_to_the_weakest():
    def game(id, other, result, first, **changes):
        return record(id, "a", other, result, moves=["C1", "E1", first, "pass"], **changes)

    games = [
        game(0, "weak", "B+1", "A1"),
        game(1, "weak", "W+F", "A1", reason="crash"),
        game(2, "weak", "W+R", "A1", reason="resign", opening=3),
        game(3, "weak", "0", "F1"),
        game(4, "strong", "W+1", "D1"),
        *(game(id, "weak", "W+1", "B1") for id in (5, 6)),
    ]
    chosen = games_to_review("a", games, {"strong": 0, "a": 1, "weak": 2})
    assert [each.id for each in chosen] == [5, 4, 3]


def test_any_name_gets_a_folder_of_its_own_inside_the_private_one(tmp_path):
    names = ["..", "../up", "a/b", "a_b", "Ada", "ada", "CON", "x.", "é" * 200, "e\u0301", "é"]
    names += ["=1+1", "<i>{{x}}\x1b", folder_names(["a/b"])["a/b"]]
    games = [record(2 * pair, name, "other") for pair, name in enumerate(names)]
    site = published(Folder(folder_of(tmp_path / "in", games)), tmp_path / "out")
    homes = {home.name.casefold() for home in site.private.iterdir()}
    assert len(homes) == len(list(tmp_path.rglob("private/*/index.html"))) == len(names) + 1
    assert all(re.fullmatch(r"[\w=+-]{1,40}", home) for home in homes)
    assert not {"ada", "con", "é"} & homes
    rows = {row["name"]: tmp_path / "out" / row["page"] for row in grades(tmp_path / "out")}
    (game,) = read_sgf(rows["../up"].with_name("games.sgf"))
    assert game.properties["PB"] == "../up"
    assert "'=1+1" in rows
    assert "<i>{{" not in rows["<i>{{x}}\\x1b"].read_text()


def test_a_leavers_page_is_withdrawn_and_the_organisers_files_stay(tmp_path):
    folder = class_folder(tmp_path / "in", manifest := manifest_of("abcd"))
    private = published(folder, tmp_path / "out").private
    (private / "a" / "remarks.txt").write_text("Well done")
    (private / "mine").mkdir()
    (private / "mine" / "index.html").write_text("Mine")
    manifest.dropped, manifest.engines = manifest.engines[:2], manifest.engines[2:]
    folder.save(manifest)
    published(folder, tmp_path / "out")
    assert {path.relative_to(private).as_posix() for path in contents(private)} == {
        *("a/remarks.txt", "mine/index.html"),
        *(f"{name}/{file}" for name in "cd" for file in ("index.html", "games.sgf")),
    }
    assert not (private / "b").exists()


def test_what_cannot_be_published_is_refused_and_nothing_is_lost(folder, tmp_path):
    (tmp_path / "grades.csv").write_text("Mine")
    empty = folder_of(tmp_path / "empty", [])
    for words, cause in [
        ([folder.path, "--publish", tmp_path], "grades.csv was not written by --publish"),
        ([folder.path, "--publish", tmp_path / "grades.csv"], "cannot write in"),
        ([folder.path, empty, "--publish", tmp_path / "out"], "one results folder"),
        ([empty, "--publish", tmp_path / "out"], "no games yet"),
        ([folder.path, "--sgf", "--publish", tmp_path / "out"], "leave out"),
    ]:
        done = alak("report", *words, status=1 if "write" in cause else 2)
        assert (cause in done.stderr, done.stdout) == (True, "")
    assert contents(tmp_path) == {tmp_path / "grades.csv": b"Mine", empty / "games.jsonl": b""}


def test_an_unfinished_run_is_published_as_not_final(tmp_path, caplog):
    manifest = manifest_of("ab", runs=[run_of([*"ab"], finished=None)])
    site = published(class_folder(tmp_path, manifest), tmp_path / "out")
    assert "not final" in caplog.text
    for page in (site.public_page, site.folders["a"] / "index.html"):
        assert "These results are not final" in page.read_text()


def test_a_game_that_cannot_be_reviewed_does_not_hold_up_the_grades(tmp_path, caplog):
    folder_of(tmp_path, [record(0, moves=["A1", "B1", "B1", "C1"])])
    published(Folder(tmp_path), tmp_path / "out")
    assert "game 0 cannot be replayed" in caplog.text
    assert [row["score"] for row in grades(tmp_path / "out")] == ["1.0", "0.0"]


def test_a_long_log_is_cut_and_one_that_release_2_shared_is_withheld(tmp_path):
    runs = [run_of(["a b", "a_b", "c"]), run_of(["a_b", "d", "c"])]
    for name in ("1-a_b", "2-a_b"):
        (tmp_path / f"stderr-{name}.log").write_text(name)
    (tmp_path / "stderr-3-c.log").write_bytes(b"\xff" * MAX_SHOWN_BYTES + b"end")
    folder, manifest = Folder(tmp_path), manifest_of(["c"], runs=runs)
    assert [own_stderr(folder, manifest, name) for name in ("a b", "a_b")] == ["1-a_b", "2-a_b"]
    for run in runs:
        run.alak = "0.2.0"
    assert [own_stderr(folder, manifest, name) for name in ("a b", "a_b")] == ["", "2-a_b"]
    text = own_stderr(folder, manifest, "c")
    assert re.fullmatch(r"\[Its beginning has been left out.]\n\ufffd+end", text)
