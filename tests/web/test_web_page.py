"""Opens exported pages from files in headless Chromium. PLML_PROGRAMS names the folder of the built programs."""

import csv
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

PROGRAMS = Path(os.environ["PLML_PROGRAMS"])
ROOT = Path(__file__).parents[2]
LESSONS = sorted(path.stem for path in (ROOT / "resources/lessons").iterdir())


def run(program, *arguments):
    return subprocess.run([PROGRAMS / program, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage", "window-size=1366,900"):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def open(self, *arguments):
        run("plml-explorer", *arguments, "--web", self.path)
        self.browser.get(self.path.as_uri())

    def __getitem__(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def picture(self):
        return self.browser.execute_async_script("showFrame().then(() => arguments[0](canvas.toDataURL()))")


@pytest.fixture
def page(browser, tmp_path):
    """After the test, the page must have logged nothing and asked for nothing but itself."""
    browser.get_log("performance")
    opened = Page(browser, tmp_path / "page.html")
    yield opened
    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    urls = {event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"}
    assert {url for url in urls if not url.startswith("data:")} == {opened.path.as_uri()}


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_small_and_every_step_works(page, lesson):
    page.open("--lesson", lesson)
    assert page.path.stat().st_size < 5_000_000
    steps = json.loads((ROOT / f"resources/lessons/{lesson}.lesson").read_text())["steps"]
    for number, step in enumerate(steps, 1):
        assert page["#count"].text == f"{number} of {len(steps)}"
        assert len(page["#text"].text) > 50
        assert page["#slider"].is_displayed() or not (step.get("controls") or step.get("timeline"))
        if page["#slider"].is_displayed():
            page["#slider"].send_keys(Keys.HOME)
            first = page.picture()
            page["#slider"].send_keys(Keys.END)
            assert page.picture() != first
        for button in page.all("#methods button"):
            if button.is_displayed():
                button.click()
                assert page["#heading"].text.startswith(button.text)
        for button, choice in zip(page.all("#question button"), step.get("question", {}).get("choices", []), strict=True):
            button.click()
            assert page["#feedback"].text.startswith("Right." if choice.get("right") else "Not quite.")
        page["#next"].click()


def test_layers_switch_and_a_goal_is_checked(page):
    page.open("--lesson", "metric")
    page["#next"].click()
    page["#next"].click()
    assert "Not yet" in page["#goal"].text
    page["#slider"].send_keys(Keys.RIGHT * 3)
    assert "Reached" in page["#goal"].text
    before = page.picture()
    page["#layers input"].click()
    assert page.picture() != before


@pytest.mark.parametrize("flags", [
    "--method plml", "--method plml --k 4 --vote distance --query-weights nearest", "--method clustered --k 2",
    "--method lmnn --k 5",
])
def test_the_probe_gives_the_models_class_at_200_places(page, tmp_path, flags):
    data, model, places = tmp_path / "data.csv", tmp_path / "model.plml", tmp_path / "places.csv"
    rows = list(csv.reader(run("plml", "generate", "fan").splitlines()))[1:]
    data.write_text("x,y,label\n" + "".join(f"{float(x) * 100 + 7},{y},{label}\n" for x, y, label in rows + rows[:40]))
    run("plml", "train", data, "--model", model, *flags.split())
    page.open(model, "--methods", "euclidean")
    page.picture()
    answers = page.browser.execute_script("""
        const box = canvas.getBoundingClientRect();
        return Array.from({length: 200}, (_, i) => {
            canvas.dispatchEvent(new PointerEvent("pointermove", {
                clientX: box.x + box.width * (0.06 + 0.92 * (i * 0.7549 % 1)),
                clientY: box.y + box.height * (0.02 + 0.88 * (i * 0.5698 % 1))}));
            const winner = document.getElementById("winner");
            return [winner.title, winner.textContent];
        });""")
    assert len({place for place, _ in answers}) == 200
    places.write_text("x,y\n" + "".join(place + "\n" for place, _ in answers))
    predicted = [row["predicted"] for row in csv.DictReader(run("plml", "predict", model, places).splitlines())]
    assert [label for _, label in answers] == predicted
    assert len(set(predicted)) == 3


def test_an_embedding_shows_its_rows_and_users_text_stays_text(page, tmp_path):
    hostile = "</script><img src=x onerror=alert(1)>{0}"
    data = tmp_path / "<i>iris.csv"
    data.write_text((ROOT / "resources/samples/iris.csv").read_text().replace("setosa", hostile))
    page.open(data, "--methods", "plml")
    page.picture()
    assert page["h1"].text == data.name
    assert hostile in page["#legend"].text
    x, y = page.browser.execute_script("""
        const [[x, y]] = unpackPixels(currentFrame().rows.at, mapBox.width / currentStep().size[0]);
        return [x + mapBox.x - canvas.clientWidth / 2, y + mapBox.y - canvas.clientHeight / 2];""")
    ActionChains(page.browser).move_to_element_with_offset(page["#map"], round(x), round(y)).perform()
    assert page["#tip"].text.startswith("Row ")
    assert hostile in page["#tip"].text
