"""References, peak memory, commits, submissions and earlier ranks, in each format."""

import csv
import io
import re
from dataclasses import replace

import pytest

from tests.alak_tournament.reports.classes import (
    class_folder,
    hand_in,
    manifest_of,
    names_of,
    run_of,
)
from tests.alak_tournament.running import alak, record


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    runs = [run_of(["bo"], ranks={"bo": 1}), run_of(["ada", "bo"], ranks={"ada": 1, "bo": 2})]
    manifest = manifest_of(["ada", "bo"], ["yardstick"], runs=runs)
    manifest.engines[0].commit = "0123456789abcdef"
    wins = [("yardstick", "ada"), ("yardstick", "bo"), ("ada", "bo")]
    games = [record(2 * pair, *seats, peak_memory=(30, 20)) for pair, seats in enumerate(wins)]
    games[1] = replace(games[1], result="B+F", reason="memory", peak_memory=(30, 1512.4))
    folder = class_folder(tmp_path_factory.mktemp("class"), manifest, games)
    hand_in(folder, "ada", has_failed=True)
    hand_in(folder, "yardstick")
    hand_in(folder, "bo", "kept_earlier")
    return folder


def test_the_terminal_and_the_page_show_them(folder):
    printed = alak("report", folder.path).stdout
    drawn = re.sub("<[^>]*>", " ", folder.html.read_text()).replace("&#39;", "'")
    for text in (printed, drawn):
        lines = "\n".join(" ".join(line.split()) for line in text.splitlines())
        for row in (
            r"ref yardstick .* 2-0-0",
            r"1 ada .* 1-0-1 1 01234567",
            r"2 bo .* 0-0-2 1, 2",
            r"bo .* 1,512 MB 1 memory",
            r"(.* )?2 submissions failed, of 3",
            r"ada this one ada's secret message: .*",
            r"bo an earlier one bo's secret message: .*line 2.*",
        ):
            assert re.search(f"(?m)^{row}$", lines), row


def test_the_csv_has_them_after_the_columns_of_release_2(folder):
    header, *rows = csv.reader(io.StringIO(alak("report", folder.path, "--csv").stdout))
    start = header.index("cpu_seconds") + 1
    added = ["memory", "peak_memory", "is_reference", "commit", "rank_by_run", "submission"]
    assert [row[:2] + row[start:] for row in (header, *rows)] == [
        ["name", "rank", *added],
        ["yardstick", "", "0", "30.0", "True", "", "", "playing"],
        ["ada", "1", "0", "30.0", "False", "0123456789abcdef", "1", "playing"],
        ["bo", "2", "1", "1512.4", "False", "", "1, 2", "kept_earlier"],
    ]


def test_a_large_fields_pairings_are_printed_only_when_asked_for(tmp_path):
    class_folder(tmp_path, manifest_of(names_of(13)))
    short, whole = (alak("report", tmp_path, *flag).stdout for flag in ([], ["--pairings"]))
    assert ("--pairings" in short, "Crosstable" in short, "Head to head" in short) == (1, 0, 0)
    assert len(re.findall(r"(?m)^engine-\d+ +engine-\d+", whole)) == 13 * 12 // 2
