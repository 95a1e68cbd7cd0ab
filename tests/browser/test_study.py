"""Opening, editing, keeping and saving a study, through the page."""

import re
from pathlib import Path

import pytest

from alak_gtp import parse_trees
from alak_gtp.web.messages import MAX_MOVES
from alak_gtp.web.sgf_transfer import MAX_FILE_BYTES
from tests.browser.driving import (
    WITHOUT_VALUES,
    in_both_browsers,
    open_tab,
    play,
    point,
    press,
    rows,
    wait_for_board,
)
from tests.serving import serving

pytestmark = pytest.mark.extended

STUDY = (Path(__file__).parents[1] / "data" / "study.sgf").read_text()


@pytest.fixture
def study(page, visit, upload):
    visit(WITHOUT_VALUES)
    upload(STUDY, "study.sgf")
    wait_for_board(page, "." * 9)


def nodes_of(sgf):
    """Returns each game as its nodes, with their depths, in the order of the file."""
    return [
        [(len(node.path()), {k: v for k, v in node.raw.items() if k != "CA"}) for node in walk]
        for walk in (tree.root.walk() for tree in parse_trees(sgf))
    ]


def comment(page):
    return page.get_by_role("textbox", name="Comment")


def choose_game(page, number):
    page.get_by_role("combobox", name="In this file").select_option(index=number - 1)
    named = [str(number)] * (number > 1)
    page.wait_for_url(lambda url: "rules=" in url and re.findall(r"game=(\d+)", url) == named)


def choose_line(page, text):
    line = page.locator("#lines button").filter(has_text=text)
    line.click()
    page.wait_for_function("line => line.ariaCurrent === 'true'", arg=line.element_handle())


def edit_the_first_game(page):
    rows(page).nth(1).click()
    play(page, "F1")
    wait_for_board(page, "..x..o...")
    comment(page).fill("my idea ] \\ <b>")


def with_the_edit():
    games = nodes_of(STUDY)
    games[0].append((3, {"W": ["fa"], "C": ["my idea \\] \\\\ <b>"]}))
    return games


@in_both_browsers
def test_a_file_comes_back_whole_with_what_was_added(page, saved, study):
    assert nodes_of(saved(page)) == nodes_of(STUDY)
    edit_the_first_game(page)
    assert nodes_of(saved(page)) == with_the_edit()


def test_every_game_comes_back_whole_after_an_edit_that_was_taken_back(page, saved, study, expect):
    for number in (2, 3, 4, 1):
        choose_game(page, number)
        before = comment(page).input_value()
        comment(page).fill("changed")
        comment(page).fill(before)
    assert nodes_of(saved(page)) == nodes_of(STUDY)


@in_both_browsers
def test_comments_marks_setup_stones_and_an_illegal_move_are_shown(page, study, expect):
    expect(page.locator("#black .name")).to_have_text("Black Player")
    assert page.locator("#black .name").get_attribute("title") == "Black Player"
    expect(page.locator("#details")).to_contain_text("Club night")
    expect(comment(page)).to_have_value("root")
    expect(page.locator("#picture .bubble")).to_have_count(3)
    rows(page).nth(2).click()
    expect(comment(page)).to_have_value("main 2")
    expect(point(page, "C1")).to_have_accessible_name(re.compile("marked triangle"))
    expect(point(page, "E1").locator(".markup")).to_have_text("A")
    expect(rows(page).nth(3)).to_contain_text("E1?")
    choose_line(page, "H1")
    expect(comment(page)).to_have_value("another")
    choose_line(page, "setup")
    wait_for_board(page, "..x.o....")
    expect(comment(page)).to_have_value("what if White had this stone")
    choose_line(page, "illegal")
    expect(page.locator("#status")).to_contain_text("occupied")
    expect(comment(page)).to_have_value("a slip of the pen: occupied")
    expect(rows(page).nth(2)).to_have_accessible_name(re.compile("C1, cannot be played"))
    choose_game(page, 3)
    expect(rows(page).last).to_have_accessible_name(re.compile("^Note, has a comment"))
    choose_game(page, 4)
    for text in ("one", "two", "three", "a stone is added", "four"):
        press(page, "Forward one move")
        expect(comment(page)).to_have_value(text)
    expect(rows(page).last).to_have_accessible_name(re.compile("^4. White G1"))


@pytest.mark.parametrize("source", ["file", "address"])
def test_exploring_a_resigned_game_makes_a_variation(page, saved, visit, upload, expect, source):
    visit("#analyse?size=6&komi=0.5" + "&moves=C1,B1&result=W%2BR" * (source == "address"))
    if source == "file":
        upload("(;SZ[6:1]KM[0.5]RE[W+R];B[ca];W[ba])")
        expect(rows(page)).to_have_count(3)
        press(page, "Go to the end")
    expect(page.locator("#certainty")).to_have_text("exact")
    page.locator("#candidates button").first.click()
    expect(page.locator("#lines button")).to_have_count(2)
    (tree,) = parse_trees(saved(page))
    assert (tree.result, len(tree.game().moves)) == ("W+R", 2)
    assert len(list(tree.root.walk())) > 4
    choose_line(page, "Main line")
    expect(rows(page)).to_have_count(3)


@in_both_browsers
def test_a_study_survives_tabs_other_games_and_a_reload(page, saved, study, expect):
    edit_the_first_game(page)
    open_tab(page, "Analyse")
    expect(comment(page)).to_have_value("my idea ] \\ <b>")
    choose_game(page, 2)
    open_tab(page, "Play")
    play(page, "F1")
    expect(page.locator("#status")).to_contain_text("Your move")
    open_tab(page, "Learn")
    open_tab(page, "Analyse")
    expect(comment(page)).to_have_value("problems")
    page.reload()
    expect(comment(page)).to_have_value("problems")
    assert nodes_of(saved(page)) == with_the_edit()


def test_make_main_loses_nothing(page, saved, study, expect):
    choose_line(page, "H1")
    press(page, "Make main")
    expect(page.locator("#lines button").first).to_contain_text("C1 B1 A1 H1")
    (before, *_), (after, *_) = nodes_of(STUDY), nodes_of(saved(page))
    assert after != before
    assert sorted(map(str, after)) == sorted(map(str, before))


def test_a_study_survives_a_restart_of_the_server(page, saved, tmp_path, upload, expect):
    with serving(tmp_path) as first:
        page.goto(first.address + WITHOUT_VALUES)
        upload(STUDY)
        wait_for_board(page, "." * 9)
        edit_the_first_game(page)
    page.close()
    with serving(tmp_path, port=first.port):
        again = page.context.new_page()
        again.goto(first.address + "#analyse")
        expect(comment(again)).to_have_value("my idea ] \\ <b>")
        assert nodes_of(saved(again)) == with_the_edit()


def test_two_windows_on_one_study_keep_each_others_edits(page, saved, study, expect):
    other = page.context.new_page()
    other.goto(page.url)
    comment(other).fill("from the other window")
    expect(comment(page)).to_have_value("from the other window")
    edit_the_first_game(page)
    expect(other.locator("#lines button")).to_have_count(6)
    assert all(text in saved(other) for text in ("from the other window", "my idea"))


def test_only_closing_discards_a_study_and_it_asks_first(page, study, upload, expect):
    edit_the_first_game(page)
    upload("(;SZ[5:1];B[ba])")
    wait_for_board(page, ".....")
    expect(page.locator("#trouble")).to_contain_text("study.sgf has changes that are not saved")
    page.get_by_role("button", name="study.sgf unsaved").click()
    wait_for_board(page, "." * 9)
    press(page, "Close this one")
    press(page, "Keep it")
    choose_line(page, "F1")
    press(page, "Delete")
    expect(page.get_by_role("dialog")).to_contain_text("1 move and 1 comment")
    page.keyboard.press("Escape")
    expect(page.locator("#lines button")).to_have_count(6)
    press(page, "Close this one")
    press(page, "Discard them")
    expect(page.locator("#study-list button")).to_have_text([re.compile("games.sgf")])


def test_a_browser_that_cannot_keep_a_study_says_so_and_still_saves_it(
    page, saved, visit, upload, expect
):
    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    visit(WITHOUT_VALUES)
    upload(STUDY)
    wait_for_board(page, "." * 9)
    edit_the_first_game(page)
    expect(page.locator("#trouble")).to_contain_text("cannot keep the study")
    assert nodes_of(saved(page)) == with_the_edit()


def test_an_address_of_release_2_opens_and_one_edited_by_hand_is_obeyed(page, visit, expect):
    visit(WITHOUT_VALUES + "&moves=C1,B1&also=1,E1,w:A1&also=2,D1&also=1,B1,A1&line=1&at=3")
    wait_for_board(page, "o.x.o.")
    expect(page.locator("#lines button")).to_have_count(4)
    choose_line(page, "Main line")
    expect(rows(page)).to_have_count(3)
    comment(page).fill("kept")
    page.wait_for_url(re.compile("study="))
    page.goto(page.url.replace("size=6", "size=7"))
    wait_for_board(page, ".ox....")
    expect(page.locator("#study-list button")).to_have_count(1)


def test_a_line_past_the_limit_is_shown_in_part_and_saved_whole(page, saved, visit, upload, expect):
    visit(WITHOUT_VALUES)
    upload("(;SZ[5:1]" + ";C[on]" * (MAX_MOVES + 5) + ")")
    expect(page.locator("#trouble")).to_contain_text("shows only 10,000 moves")
    comment(page).fill("long")
    assert saved(page).count("C[on]") == MAX_MOVES + 5


def test_a_files_text_stays_text_and_its_faults_reach_the_page(page, saved, visit, upload, expect):
    visit(WITHOUT_VALUES)
    markup = "<img src=x onerror=alert(1)>"
    second = f"(;SZ[7:1]RU[house]PB[{markup}]EV[{markup}]LB[aa:{markup}]C[Zoë];B[ca])"
    games = f"(;SZ[9];B[cc]){second}"
    upload(f"{games}(;SZ[6".encode("utf-16"))
    wait_for_board(page, ".......")
    for warning in ("cut off", "Game 1 cannot be opened", "two-dimensional", "'house' are none"):
        expect(page.locator("#trouble")).to_contain_text(warning)
    expect(page.locator("#black .name")).to_have_text(markup)
    expect(comment(page)).to_have_value("Zoë")
    assert page.locator("main img").count() == 0
    assert nodes_of(saved(page)) == nodes_of(games)
    for data, cause in ((b"", "not SGF"), (bytes(MAX_FILE_BYTES + 1), "limit of 16 MiB")):
        upload(data)
        expect(page.locator("#trouble")).to_contain_text(cause)
