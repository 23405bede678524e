"""PLML_PROGRAMS names the folder of the built programs."""

import os
import subprocess
from pathlib import Path

import pytest
from browser import Browser

PROGRAMS = Path(os.environ["PLML_PROGRAMS"])


@pytest.fixture(scope="session")
def run():
    if not (PROGRAMS / "../share/plml/page.html").exists():
        pytest.skip("scripts/web has not built the page.")

    def run_program(program, *arguments):
        return subprocess.run([PROGRAMS / program, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout

    return run_program


@pytest.fixture
def page(run, tmp_path):
    (tmp_path / "downloads").mkdir()
    browser = Browser(tmp_path / "downloads")
    try:
        yield browser
        assert browser.complaints() == []
    finally:
        browser.driver.quit()
