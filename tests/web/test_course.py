import csv
import json
from pathlib import Path

import pytest
from selenium.webdriver import Keys

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def course(run, tmp_path_factory):
    path = tmp_path_factory.mktemp("course") / "course.html"
    run("plml-explorer", "--lesson", "all", "--web", path)
    return path


def is_reached(page):
    return "Reached" in page[".goal"].text


def nudging(slider, key):
    """Stops at the first value that will do, which is the likeliest to fail on another machine."""

    def solve(page):
        for _ in range(90):
            page.press(slider, key)
            if is_reached(page):
                return

    return solve


def shape(page, angle):
    for name, value in (("angle", angle), ("length", 0.6), ("width", 0.12)):
        page.type(name, value)


def shape_both(page):
    for angles in ((0, 90), (90, 0)):
        for key, angle in zip((Keys.HOME, Keys.END), angles):
            page.press("ellipse", key)
            shape(page, angle)


def paint_lanes(page):
    size = page["canvas"].size
    gap = 0.12 * min((size["width"] - 67) / 3, (size["height"] - 64) / 2)
    for lane in range(8):
        page.click(f"class {lane % 2}")
        y = size["height"] / 2 + (lane - 4) * gap
        page.drag((70, y), (size["width"] / 2, y), (size["width"] - 20, y))
        page.settle()


SOLUTIONS = {
    "neighbours/3": nudging("k", Keys.RIGHT),
    "metric/3": lambda page: shape(page, 20),
    "local/2": shape_both,
    "anchors/4": nudging("anchors", Keys.RIGHT),
    "smoothness/2": nudging("lambda1", Keys.PAGE_UP),
    "smoothness/4": nudging("lambda2", Keys.PAGE_UP),
    "margins/4": nudging("k1", Keys.LEFT),
    "limits/2": paint_lanes,
}


def place_of(page):
    return page.run("return location.hash.slice(1)")


def take_step(page):
    name, number = place_of(page).split("/")
    step = json.loads((ROOT / f"resources/lessons/{name}.lesson").read_text())["steps"][int(number) - 1]
    named = [*step.get("controls", []), *(f"method {method}" for method in step["view"]["methods"])]
    named += [control for word, control in (("Play", "play"), ("Warp", "warp"), ("Learner Try", "learner")) if word in step["action"]]
    assert all(page.control(each).is_displayed() and page.control(each).get_attribute("aria-disabled") != "true" for each in named)
    if "goal" in step:
        assert not is_reached(page)
        SOLUTIONS[place_of(page)](page)
        assert is_reached(page), place_of(page) + page[".goal"].text
    if "question" in step:
        right = next(i for i, choice in enumerate(step["question"]["choices"]) if choice.get("right"))
        page.all(".quiz button")[right].click()
        page.settle()


def hand_in(page, run, *lessons):
    page.menu("Learn", "Save My Answers")
    page["dialog input"].send_keys("Zoë", Keys.ENTER)
    (row,) = csv.DictReader(run("plml", "grade", page.download("Zoë.answers").parent, *lessons).splitlines())
    return row


def test_the_whole_course_can_be_passed_in_the_page_and_gets_full_marks(page, run, course):
    assert course.stat().st_size < 4_000_000
    page.open(course)
    steps = 1
    while take_step(page) or page.control("next").text != "Finish":
        page.press("next", Keys.ENTER)
        if page.all("dialog[open]"):
            page.click("discard")
        assert page.driver.switch_to.active_element == page.control("next")
        steps += 1
    page.click("next")
    assert steps == 37 and "Reached the End" in page["dialog"].text and "still open" not in page["dialog"].text
    page.open(course, "#limits/2")
    assert is_reached(page) and "held-out accuracy" in page["canvas"].get_attribute("aria-label")
    row = hand_in(page, run)
    assert (row["student"], row["points"], row["out_of"], row["problem"]) == ("Zoë", "18", "18", "")


def test_one_lesson_keeps_its_answers_and_its_place(page, run, course):
    page.open(course, "#anchors/3")
    take_step(page)
    page.click("next")
    take_step(page)
    page.click("next")
    page.click("back")
    assert place_of(page) == "anchors/4" and is_reached(page)
    page.driver.back()
    page.wait(lambda: "Choosing the weights" in page[".lesson h2"].text)
    page.open(course)
    assert place_of(page) == "smoothness/1"
    assert hand_in(page, run, "anchors")["points"] == "2"


def test_released_lessons_and_answers_open(page, run, course, tmp_path):
    for version in (1, 2):
        lesson = ROOT / f"tests/data/version-{version}.lesson"
        run("plml-explorer", lesson, "--web", tmp_path / "own.html")
        page.open(tmp_path / "own.html")
        assert len(page.all(".steps button")) == len(json.loads(lesson.read_text())["steps"])
        assert page.all(".notice *") == [] and "%" in page["canvas"].get_attribute("aria-label")
    answers = ROOT / "tests/data/version-1.answers"
    page.open_file(answers)
    kept = json.loads(page.run("return Object.values(localStorage).find(each => each.includes('plml_answers'))"))["answers"]
    assert [(set(each), each.get("choice")) for each in kept] == [(set(each), each.get("choice")) for each in json.loads(answers.read_text())["answers"]]


def test_answers_to_a_teachers_lesson_can_be_saved_after_its_end_and_stay_apart(page, run, tmp_path):
    for words in ("This?", "That?"):
        question = {"text": words, "choices": [{"text": "Yes", "right": True}, {"text": "No"}]}
        step = {"text": "Look", "example": {"name": "clouds"}, "question": question}
        (tmp_path / "own.lesson").write_text(json.dumps({"plml_lesson": 3, "title": "Same", "steps": [step]}))
        run("plml-explorer", tmp_path / "own.lesson", "--web", tmp_path / "own.html")
        page.open(tmp_path / "own.html")
        assert page.all('.quiz [aria-pressed="true"]') == []
        page[".quiz button"].click()
        page.click("next")
        page["dialog button:last-child"].click()
    assert hand_in(page, run, tmp_path / "own.lesson")["points"] == "1"


@pytest.mark.parametrize(("width", "height", "dark"), [(1366, 768, False), (375, 667, True)])
def test_a_step_fits_the_screen_and_has_no_barrier(page, course, width, height, dark):
    page.screen(width, height, dark)
    for place, control in (("margins/3", "alpha1-factor"), ("smoothness/1", "play"), ("local/2", "angle")):
        page.open(course, "#" + place)
        assert page.run("return document.documentElement.scrollWidth") <= width
        for element in (page["canvas"], page.control(control), *page.all(".goal")):
            assert element.rect["y"] + element.rect["height"] <= page.control("next").rect["y"]
        assert page.serious_barriers() == []
