from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
from browser import Browser
from programs import Server, Sheet, Start, generate


@pytest.fixture(scope="session")
def forms(tmp_path_factory: pytest.TempPathFactory) -> list[Sheet]:
    """Each has a pre-printed mark that the default model takes for a second seal."""
    return generate(tmp_path_factory.mktemp("forms"), "form", 2)


@pytest.fixture(scope="session")
def green_forms(tmp_path_factory: pytest.TempPathFactory) -> list[Sheet]:
    """The default model misses their green seals."""
    return generate(tmp_path_factory.mktemp("green"), "green-form", 2)


@pytest.fixture
def scans(tmp_path: Path) -> Path:
    (tmp_path / "scans").mkdir()
    return tmp_path / "scans"


@pytest.fixture
def start(scans: Path) -> Iterator[Start]:
    """Starts the studio on `scans`, with any further options."""
    with ExitStack() as running:
        def started(*options: object) -> Server:
            server = Server(scans, *options)
            running.callback(server.stop)
            return server

        yield started


@pytest.fixture(scope="session")
def chromium(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Browser]:
    browser = Browser(tmp_path_factory.mktemp("downloads"))
    yield browser
    browser.driver.quit()


@pytest.fixture
def browser(chromium: Browser) -> Iterator[Browser]:
    yield chromium
    assert chromium.script_errors() == []
