"""Analysing and reviewing, through the page."""

import json
import re

import pytest

from tests.browser.driving import (
    WITHOUT_VALUES,
    copied,
    in_both_browsers,
    play,
    point,
    press,
    rows,
    wait_for_board,
)
from tests.serving import PLAIN_PROGRAM, serving
from tests.support import run_alak

pytestmark = pytest.mark.extended


@in_both_browsers
def test_values_are_exact_where_there_is_a_table_and_estimates_elsewhere(page, visit, expect):
    visit("#analyse?size=6&moves=C1")
    expect(page.locator("#certainty")).to_have_text("exact")
    expect(point(page, "B1")).to_have_accessible_name(re.compile(r"exactly \+7, best"))
    expect(point(page, "E1")).to_have_accessible_name(re.compile("exactly \N{MINUS SIGN}1$"))
    page.locator("#candidates button").first.click()
    wait_for_board(page, ".ox...")
    assert rows(page).count() > 3  # The rest of the best line follows.
    visit("#analyse?size=40")
    expect(page.locator("#certainty")).to_have_text("estimate")
    expect(page.locator("#board .mark")).to_have_count(40)
    page.get_by_role("combobox", name="The engine that analyses").select_option("moody")
    expect(page.locator("#findings")).to_contain_text("would play A1")


def test_variations_are_stepped_through_and_shared_by_address(page, visit, expect):
    visit(WITHOUT_VALUES + "&moves=C1,B1,A1")
    page.keyboard.press("ArrowLeft")
    wait_for_board(page, ".ox...")
    rows(page).nth(1).click()
    play(page, "E1 B1")
    wait_for_board(page, ".xx.o.")
    address = copied(page, "Copy address")
    page.goto("about:blank")
    page.goto(address)
    wait_for_board(page, ".xx.o.")
    page.get_by_role("button", name="Main line").click()
    wait_for_board(page, ".ox...")
    page.get_by_role("button", name="Move 2").click()
    press(page, "Make main")
    page.wait_for_url(re.compile("moves=C1,E1,B1&also=1,B1,A1"))
    page.get_by_role("button", name="Move 2").click()
    press(page, "Delete")
    press(page, "Delete it")
    expect(page.locator("#variations")).to_be_hidden()


@in_both_browsers
def test_a_position_is_set_up_by_clicks_or_pasted(page, visit, expect):
    visit(WITHOUT_VALUES)
    press(page, "Set up")
    play(page, "A1 B1 B1")
    press(page, "Analyse")
    expect(page.locator("#status")).to_contain_text("no empty neighbour")
    play(page, "A1 A1 E1")
    page.get_by_role("combobox", name="To move").select_option("white")
    press(page, "Analyse")
    position = page.get_by_role("textbox", name="Position")
    expect(position).to_have_value(".o..x. white")
    position.fill("x.x.... white ko=B1 prisoners=1,0")
    position.press("Enter")
    wait_for_board(page, "x.x....")
    page.reload()
    play(page, "B1")
    expect(page.locator("#status")).to_contain_text("ko forbids")


@in_both_browsers
def test_a_review_marks_the_mistakes_and_each_can_be_retried(page, visit, expect):
    visit(WITHOUT_VALUES + "&moves=C1,E1,B1,pass,pass")
    press(page, "Find the mistakes")
    expect(page.locator("#mistakes button")).to_have_text(
        [re.compile("1. C1"), re.compile(r"2. E1\?\?")]
    )
    expect(page.locator("#review-certainty")).to_have_text("exact")
    expect(page.locator(".sheet .figure")).to_have_text(["B+1", "W+7", *["B+1"] * 4])
    press(page, "Retry the mistakes")
    expect(rows(page)).to_have_count(1)
    assert not re.search("B1|E1", page.locator("main").inner_text())
    play(page, "A1")
    expect(page.locator("#status")).to_have_text(re.compile("A1 loses .* White answers"))
    press(page, "Try another move")
    play(page, "E1")
    expect(page.locator("#status")).to_contain_text("Yes")
    press(page, "Next")
    press(page, "Show the answer")
    wait_for_board(page, ".ox...")
    press(page, "Finish")
    expect(rows(page)).to_have_count(6)


def test_set_up_keeps_the_whole_position_and_the_engine_and_each_can_be_edited(page, visit, expect):
    visit("#analyse?start=..x.x....+white+ko=D1+prisoners=4,0&komi=0.5&engine=mcts")
    position = page.get_by_role("textbox", name="Position")
    press(page, "Set up")
    expect(point(page, "D1")).to_have_accessible_name(re.compile("ko"))
    play(page, "H1")
    press(page, "Analyse")
    expect(position).to_have_value("..x.x..x. white ko=D1 prisoners=4,0 komi=0.5")
    expect(page.locator("#analyst")).to_have_value("mcts")
    press(page, "Set up")
    page.get_by_role("textbox", name="Ko forbids").fill("j")
    page.get_by_role("spinbutton", name="White's prisoners").fill("2")
    page.get_by_role("combobox", name="Rules").select_option("alak-3pass")
    press(page, "Analyse")
    expect(position).to_have_value("..x.x..x. white ko=J1 prisoners=4,2 rules=alak-3pass komi=0.5")
    press(page, "Set up")
    page.get_by_role("textbox", name="Ko forbids").fill("G1")
    press(page, "Analyse")
    expect(page.locator("#status")).to_contain_text("cannot have captured G1")


def test_setup_stones_are_added_in_the_middle_of_a_game(page, saved, visit, expect):
    visit(WITHOUT_VALUES + "&moves=B1,E1,C1&at=2")
    press(page, "Set up")
    play(page, "D1 D1")
    press(page, "Add to the game")
    expect(rows(page).nth(3)).to_have_accessible_name(re.compile("^Setup"))
    wait_for_board(page, ".x.oo.")
    assert "(;B[ca])\n(;AW[da]PL[B]" in saved(page)


def test_a_pasted_position_inherits_neither_rules_nor_komi(page, visit, expect):
    visit("#analyse?size=9&rules=planiverse&komi=2.5&values=off")
    position = page.get_by_role("textbox", name="Position")
    position.fill("..x.x.... white ko=D1 prisoners=4,0")
    position.press("Enter")
    wait_for_board(page, "..x.x....")
    expect(page.locator("#about")).to_have_text("alak")
    expect(position).to_have_value("..x.x.... white ko=D1 prisoners=4,0")


@pytest.mark.parametrize(
    ("facts", "decisive"),
    [
        ("C[Opening moves given: 2.]", []),
        ("OPENING[1]RE[b+1]", ["2. E1??"]),
        ("RE[Draw]", []),
        ("RE[w+r]", []),
    ],
)
def test_a_files_review_has_the_findings_of_alak_review(
    page, visit, upload, expect, tmp_path, facts, decisive
):
    visit(WITHOUT_VALUES)
    upload(f"(;SZ[6:1]{facts};B[ca];W[ea];B[ba];W[];B[])")
    expect(rows(page)).to_have_count(6)
    press(page, "Find the mistakes")
    expect(page.locator("#review-summary p")).to_have_count(2)
    found = page.locator("#mistakes b").all_inner_texts()
    printed = run_alak("review", tmp_path / "games.sgf", "--json").stdout
    (review,) = json.loads(printed)["games"]
    expected = [
        f"{move['number']}. {move['move']}" + "?" * (1 + (move["number"] == review["decisive"]))
        for move in review["moves"]
        if move["mistake"]
    ]
    assert found == expected
    assert [each for each in found if each.endswith("??")] == decisive


def test_a_retry_that_loses_a_point_is_accepted_and_says_so(page, visit, expect):
    visit("#analyse?size=9&moves=A1,F1,H1,G1,C1&opening=4&review=yes")
    press(page, "Retry the mistakes")
    play(page, "D1")
    expect(page.locator("#status.good")).to_contain_text(
        "D1 is good enough, though it loses 1 point."
    )


def test_each_mistake_says_why_and_its_line_is_played_as_a_variation(page, visit, expect):
    visit(WITHOUT_VALUES + "&moves=C1,E1,B1,pass,pass&result=B%2B1&review=yes")
    first = page.locator("#mistakes button").first
    expect(first).to_contain_text(re.compile("White answers B1, .* wins by 7.*Line: B1 "))
    first.click()
    press(page, "Play the line")
    wait_for_board(page, ".ox...")
    expect(page.locator("#lines button")).to_have_count(2)


def test_an_engine_with_only_win_rates_analyses_and_reviews(page, tmp_path, expect):
    with serving(tmp_path, "--engine", PLAIN_PROGRAM) as server:
        page.goto(server.address + "#analyse?size=6&moves=A1,B1&at=0&engine=plain")
        expect(point(page, "A1")).to_have_accessible_name(re.compile("win rate 10%$"))
        expect(point(page, "F1")).to_have_accessible_name(re.compile("win rate 60%, best"))
        expect(page.locator("#certainty")).to_have_text("estimate")
        press(page, "Find the mistakes")
        expect(page.locator("#mistakes button").first).to_contain_text("1. A1")
        expect(page.locator("#review")).to_contain_text("only win rates", use_inner_text=True)


def test_nothing_is_said_to_be_thinking_after_a_failure(page, visit, server, expect):
    visit(WITHOUT_VALUES + "&engine=moody")
    server.set_mood("crash")
    page.get_by_role("checkbox", name="Values").check()
    page.wait_for_selector("#try-again")
    expect(page.locator("#no-candidates")).to_have_text("The engine gave no values.")
    server.set_mood("")
    press(page, "Try again")
    expect(page.locator("#findings")).to_contain_text("would play A1")


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("#analyse?size=6&moves=C1,C1", "occupied"),
        ("#play?size=99", "1 to 52 points"),
        ("#play?rules=chess", "nknown rule set"),
        ("#play?clock=soon", "A clock is"),
        ("#play?black=nobody", "--engine"),
    ],
)
def test_a_bad_address_says_what_is_wrong(page, visit, expect, address, cause):
    visit(address)
    expect(page.locator("#trouble")).to_contain_text(cause)
