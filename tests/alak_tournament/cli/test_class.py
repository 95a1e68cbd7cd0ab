"""The organiser's job, as the manual gives it."""

import csv
import re

import pytest

from alak_tournament import load_results
from tests.alak_tournament.submissions import PYTHON_ENGINE, c_engine, hand_in
from tests.support import ROOT, shell

ENTRIES = {
    "Ada L_101_assignsubmission_file/engine.c": c_engine(),
    "bo.zip": {"bo/bot.py": PYTHON_ENGINE, "__MACOSX/bo/._bot.py": "\0"},
    "cy.c": c_engine("never_declared++;"),
    "di.py": PYTHON_ENGINE.replace("self.random", "load_engine('alphabeta').random").replace(
        "import Choice,", "import load_engine, Choice,"
    ),
}
RESUBMITTED = {"cy.c": c_engine(), "bo.zip": {"bot.py": "bo's secret ("}, "ed.py": PYTHON_ENGINE}


@pytest.mark.extended
@pytest.mark.timeout(600)
def test_a_class_from_its_submissions_to_its_grades(tmp_path):
    guide = (ROOT / "docs" / "contest.md").read_text()
    play, publish = re.search(r"(?s)```shell\n(.*?)```", guide)[1].splitlines()
    shell("alak new contest spring", tmp_path)
    home = tmp_path / "spring"
    config = (home / "contest.toml").read_text()
    (home / "contest.toml").write_text(f"{config}margin = 10\n")  # The machine may be busy.

    hand_in(home / "entries", ENTRIES)
    said = shell(play, home).stderr
    assert re.search(r"\b28 games on", said)
    assert re.search(r"(?s)cy forfeits its games.*never_declared", said)

    hand_in(home / "entries", RESUBMITTED)
    said = shell(play, home).stderr
    assert re.search(r"\b22 more games on", said)
    assert "bo plays on with its last good version" in said
    standings = load_results(home / "class").standings
    assert {each.name: each.forfeits for each in standings if each.forfeits} == {
        "di": {"protocol-error": 12}
    }

    shell(publish, home)
    with open(home / "pages/grades.csv", encoding="utf-8-sig") as file:
        grades = {row["name"]: row for row in csv.DictReader(file)}
    assert sorted(grades) == ["Ada L", "bo", "cy", "di", "ed"]
    assert float(grades["di"]["vs_level-3"]) == 0
    pages = home.glob("pages/**/*.html")
    assert [page.parent.name for page in pages if "s secret" in page.read_text()] == ["bo"]
