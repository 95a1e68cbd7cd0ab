"""report.html in a real browser."""

import random
import shutil

import pytest

from alak_gtp import RULE_SETS, Game
from alak_tournament.reports.html import GameArchive, write_page
from alak_tournament.statistics.summary import summarise
from tests.alak_tournament.running import record, tally_of
from tests.alak_tournament.test_report import HOSTILE

pytestmark = pytest.mark.extended


@pytest.fixture
def opened(tmp_path):
    from playwright.sync_api import sync_playwright

    def open_report(games):
        summary = summarise(tally_of(games), None)
        archive = GameArchive(summary)
        for game in games:
            archive.add(game)
        with open(tmp_path / "report.html", "wb") as file:
            write_page(file, summary, None, archive)
        page.goto((tmp_path / "report.html").as_uri())
        page.wait_for_selector("#gallery figure")
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        trouble = []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda to: to.url.startswith("file:") or trouble.append(to.url))
        yield open_report
        browser.close()
    assert trouble == []


def random_game(size, rules, generator):
    game, boards = Game(size, rules), []
    while not game.is_over:
        game.play(generator.choice(game.legal_moves()))
        boards.append(game.board)
    return [str(move) for move in game.moves], boards


def test_the_pictures_show_the_referees_boards_under_every_rule_set(opened):
    generator = random.Random(1)
    boards = [(size, rules) for size in (5, 11, 52) for rules in RULE_SETS]
    played = [random_game(*board, generator) for board in boards]
    page = opened(
        [
            record(id, size=size, rules=rules, moves=played[id][0])
            for id, (size, rules) in enumerate(boards)
        ]
    )
    drawn = page.evaluate("games.map(game => replay(game).map(row => row.board))")
    assert drawn == [rows for _, rows in played]
    colours = page.locator("#gallery canvas").first.evaluate(
        "it => [...it.getContext('2d').getImageData(0, 0, it.width, it.height).data]"
    )
    assert {0x1C, 0xFF, 0xE3} <= set(colours[::4])


def test_names_stay_text_and_the_crosstable_filters_the_games(opened):
    name = "</script><img src=x onerror=alert(1)>"
    crash = {"reason": "crash", "detail": "<b>boom</b>"}
    page = opened([record(0, name, HOSTILE[0]), record(2, name, "c", "B+F", **crash)])
    assert page.locator("img, b").count() == 0
    assert page.locator("#standings td.name").first.inner_text() == name
    assert page.locator("#ratings circle").count() == 3
    page.locator("#crosstable a").last.click()
    page.wait_for_selector("#status:text('of 1')")
    page.click("#gallery a")
    assert page.locator("dialog pre").inner_text() == "<b>boom</b>"
    assert page.locator("dialog .black").inner_text() == name


def test_any_of_100_000_games_can_be_reached_in_a_file_under_20_mb(opened, tmp_path):
    generator = random.Random(1)
    # Far enough apart that the compressor cannot see them repeat.
    pool = [random_game(19, "alak", generator)[0] for _ in range(3000)]
    games = [
        record(id, *("ab", "ba")[id % 2], size=19, moves=pool[id % 3000]) for id in range(100_000)
    ]
    page = opened(games)
    assert (tmp_path / "report.html").stat().st_size < 20e6
    page.click("#next")
    assert page.inner_text("#status") == "17\N{EN DASH}32 of 100,000"
    page.fill("[name=game]", "99999")
    page.press("[name=game]", "Enter")
    assert page.inner_text("dialog small").startswith("#99999 ")
