import os
import shutil

import pytest

from factwatch.tasks.corrections import language
from wikikit import people, server
from wikikit.bot import Bot
from wikikit.proxy import proxy


def _needs(lack):
    if lack:
        (pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip)(lack)


@pytest.fixture(scope="session")
def mediawiki():
    _needs(server.lacking())
    with server.serve() as running:
        yield running


@pytest.fixture
def wiki(mediawiki):
    """An empty wiki."""
    mediawiki.restore("empty")
    return people.TestWiki(mediawiki)


@pytest.fixture(scope="session")
def german_mediawiki():
    _needs(server.lacking())
    with server.serve("de") as running:
        yield running


@pytest.fixture
def sister_wiki(german_mediawiki):
    """An empty German wiki, beside `wiki`."""
    german_mediawiki.restore("empty")
    return people.TestWiki(german_mediawiki)


@pytest.fixture
def bot(wiki, tmp_path, monkeypatch):
    """A bot with an account and a config, in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("FACTWATCH_") and name != "FACTWATCH_DATA"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("FACTWATCH_USERNAME", f"{server.BOT}@factwatch")
    monkeypatch.setenv("FACTWATCH_PASSWORD", server.BOT_PASSWORD)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with proxy(wiki.server.port) as between:
        yield Bot(wiki, between, tmp_path)


@pytest.fixture
def no_account(bot, monkeypatch):
    monkeypatch.delenv("FACTWATCH_USERNAME")
    monkeypatch.delenv("FACTWATCH_PASSWORD")


@pytest.fixture
def language_data():
    _needs(language.lacking())


@pytest.fixture(scope="session")
def chromium():
    """A Playwright browser."""
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    _needs("" if path else "Chromium is missing; run `make test-needs`")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()
