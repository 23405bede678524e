"""docs/example.ipynb, in JupyterLab and as exported HTML. PLML_PICTURES names a folder for screenshots."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from browser import Browser
from selenium.webdriver import ActionChains, Keys

EXAMPLE = Path(__file__).parents[2] / "docs/example.ipynb"


@pytest.fixture
def folder(run, tmp_path, monkeypatch):
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    # No news, no check for updates, and no index of extensions: nothing is fetched.
    settings = tmp_path / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false", "checkForUpdates": false}')
    (tmp_path / "work").mkdir()
    shutil.copy(EXAMPLE, tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def browser(folder):
    browser = Browser(folder)
    browser.screen(1366, 960)
    yield browser
    browser.driver.quit()


@pytest.fixture
def lab(folder, browser):
    token = secrets.token_hex()
    flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", f"--IdentityProvider.token={token}"]
    flags += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", *flags], cwd=folder) as server:
        try:
            note = folder.parent / f"JUPYTER_RUNTIME_DIR/jpserver-{server.pid}.json"
            browser.wait(lambda: note.exists() and note.stat().st_size > 0)
            browser.driver.get(f"{json.loads(note.read_text())['url']}lab/tree/example.ipynb?token={token}")
            browser.wait(lambda: browser.run(
                "return window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"))
            yield browser
        finally:
            server.terminate()


def run_cell(lab, number):
    """Gives its outputs as JSON."""
    return lab.driver.execute_async_script("""
        const notebook = jupyterapp.shell.currentWidget.content;
        notebook.activeCellIndex = arguments[0];
        jupyterapp.commands.execute("notebook:run-cell").then(() => arguments[1](JSON.stringify(notebook.activeCell.model.outputs)));
        """, number)


def read_in_the_next_cell(lab):
    return tuple(map(float, re.search(r"Smoothness: (\S+) Rows: (\d+)", run_cell(lab, 5)).groups()))


def enter_the_view(browser):
    browser.wait(lambda: browser.all("iframe[srcdoc]"))
    browser.run("arguments[0].scrollIntoView({block: 'center'})", browser["iframe[srcdoc]"])
    browser.driver.switch_to.frame(browser["iframe[srcdoc]"])
    browser.wait(lambda: browser.all('[data-id="lambda2"]'))
    browser.settle()


def keep_picture(browser, name):
    browser.driver.switch_to.default_content()
    if "PLML_PICTURES" in os.environ:
        browser.driver.save_screenshot(f"{os.environ['PLML_PICTURES']}/{name}.png")


def test_a_slider_and_a_selection_in_jupyterlab_are_read_in_the_next_cell(lab):
    run_cell(lab, 1)
    run_cell(lab, 3)
    assert read_in_the_next_cell(lab) == (10, 0)
    enter_the_view(lab)
    lab.press("lambda2", *[Keys.ARROW_RIGHT] * 8)
    smoothness = float(lab.control("lambda2 value").get_attribute("value"))
    lab.click("tool lasso")
    canvas = lab["canvas"]
    lasso = ActionChains(lab.driver, duration=0).move_to_element_with_offset(canvas, 0, -120).click_and_hold()
    lasso.move_by_offset(130, 0).move_by_offset(0, 110).move_by_offset(-130, 0).release().perform()
    lab.settle()
    selected = int(re.search(r"(\d+) rows", lab[".inspector"].text)[1])
    keep_picture(lab, "notebook")
    assert smoothness > 10 and selected > 5
    lab.wait(lambda: read_in_the_next_cell(lab) == (smoothness, selected))
    assert "image/png" in [run_cell(lab, number) for number in (7, 9, 11)][-1]
    keep_picture(lab, "plot")


def test_the_exported_notebook_is_live_with_nothing_else(folder, browser):
    subprocess.run([sys.executable, "-m", "nbconvert", "--to=html", "--execute", "example.ipynb"], cwd=folder, check=True)
    # The export also asks the web for scripts of its own, which the view must do without.
    browser.driver.execute_cdp_cmd("Network.enable", {})
    browser.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["http://*", "https://*"]})
    browser.driver.get((folder / "example.html").as_uri())
    enter_the_view(browser)
    before = browser.run("return document.querySelector('canvas').toDataURL()")
    browser.type("anchors", 3)
    assert browser.run("return document.querySelector('canvas').toDataURL()") != before
    keep_picture(browser, "exported")
