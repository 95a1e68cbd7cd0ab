"""One Chromium for all the tests here, and a fresh profile for each."""

import shutil

import pytest


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def page(browser):
    """It fails the test if a script throws, or if anything is loaded from elsewhere."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(30_000)
    page, trouble = context.new_page(), []
    local = ("file:", "data:", "blob:", "http://127.0.0.1:")
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda to: to.url.startswith(local) or trouble.append(to.url))
    yield page
    context.close()
    assert trouble == []


@pytest.fixture
def visit(page, server):
    def open_address(address=""):
        server.set_mood("")
        page.goto(server.address + address)
        page.wait_for_selector("#board button")

    return open_address
