"""Times the web page in Chromium beside the window, in one run. scripts/bench starts it."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/web"))
from browser import Browser

# As plml-bench drags: back and forth over the whole range, at the rate of a mouse, for five seconds.
DRAG = """
    const [slider, canvas] = ['[data-id="lambda2"]', "canvas"].map((each) => document.querySelector(each));
    const models = new Set();
    new MutationObserver(() => models.add(canvas.dataset.model)).observe(canvas, {attributeFilter: ["data-model"]});
    let step = Math.max(1, Math.floor(slider.max / 60));
    slider.dispatchEvent(new Event("pointerdown"));
    const mouse = setInterval(() => {
        if (slider.valueAsNumber + step > slider.max || slider.valueAsNumber + step < 0) step = -step;
        slider.valueAsNumber += step;
        slider.dispatchEvent(new Event("input"));
    }, 8);
    setTimeout(() => { clearInterval(mouse); arguments[0](models.size / 5); }, 5000);"""
NOTE_FIRST_PICTURE = """
    new MutationObserver(() => window.firstPicture ??= performance.now() / 1000)
        .observe(document, {subtree: true, attributeFilter: ["data-model"]});"""


def output(*words: object) -> str:
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True).stdout


def window_start() -> tuple[float, float]:
    """The whole of a run that opens the window, finishes its picture and saves it; and the time to its first draft."""
    with tempfile.TemporaryDirectory() as scratch:
        began = time.time()
        output("plml-explorer", "--screenshot", Path(scratch, "window.png"))
        ended = time.time()
    return ended - began, int(output("plml-bench", ".", "start")) / 1000 - ended


def main() -> None:
    window_times = map(statistics.median, zip(*(window_start() for _ in range(7))))
    window_rate = json.loads(output("plml-bench", ".", "smoothness"))["smoothness"]["pictures_per_second"]
    with tempfile.TemporaryDirectory() as scratch:
        first, course = Path(scratch, "first.html"), Path(scratch, "course.html")
        output("plml-explorer", "--web", first)
        output("plml-explorer", "--lesson", "all", "--web", course)
        page = Browser(scratch)
        try:
            page.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": NOTE_FIRST_PICTURE})
            times = []
            for _ in range(7):
                page.open(first)
                times.append(page.run("return firstPicture"))
            page.type("points", 1000)
            page_rate = page.driver.execute_async_script(DRAG)
        finally:
            page.driver.quit()
        page_first = statistics.median(times)
        print("| Work | Page | Window | Ratio |\n" + "| --- " * 4 + "|")
        print(f"| Pictures a second in a drag | {page_rate:.0f} | {window_rate:.0f} | {page_rate / window_rate:.2f} |")
        for name, own in zip(("whole start-up", "first draft"), window_times):
            ratio = page_first / own
            print(f"| The first picture, beside the {name} | {page_first:.2f} s | {own:.2f} s | {ratio:.2f} |")
        print(f"| The whole course | {course.stat().st_size / 1e6:.1f} MB | | |")


if __name__ == "__main__":
    main()
