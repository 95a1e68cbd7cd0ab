"""What a user does on the page, and sees there."""

import pytest

WITHOUT_VALUES = "#analyse?size=6&values=off"

in_both_browsers = pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)


def point(page, move):
    return page.locator(f'#board button[aria-label^="{move},"]')


def play(page, moves):
    for move in moves.split():
        (page.locator("#pass") if move == "pass" else point(page, move)).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def rows(page):
    return page.locator("#picture").get_by_role("option")


def wait_for_board(page, board):
    page.wait_for_function(
        """board => board === Array.from(document.querySelectorAll("#board button"), (point) =>
            point.matches(".stone.black") ? "x" : point.matches(".stone") ? "o" : ".").join("")""",
        arg=board,
    )


def copied(page, name):
    press(page, name)
    page.get_by_text("Copied").first.wait_for()
    return page.evaluate("navigator.clipboard.readText()")


def set_number(page, name, number):
    """Playwright's `fill` only appends to a number field in the system's Firefox."""
    field = page.get_by_role("spinbutton", name=name)
    field.press("ControlOrMeta+a")
    field.press_sequentially(str(number))


def open_tab(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_selector(f"#to-{name.lower()}[aria-current]")


def is_wider_than_the_window(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
