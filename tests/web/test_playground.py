import csv
import io
import json
import subprocess
from pathlib import Path

import pytest
from selenium.webdriver import Keys

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def playground(run, tmp_path_factory):
    path = tmp_path_factory.mktemp("playground") / "index.html"
    run("plml-explorer", "--web", path)
    return path


def title_of(page):
    return page["canvas"].get_attribute("aria-label")


def predictions(text):
    """For each row, its class and the probabilities."""
    rows = csv.DictReader(io.StringIO(text))
    return {row["row"]: (row["predicted"], [float(row[key]) for key in row if key.startswith("p_")]) for row in rows}


def test_its_predictions_equal_the_commands(page, run, playground, tmp_path):
    def both(table, *flags):
        run("plml", "train", table, "--holdout", "0.25", "--model", tmp_path / "own.plml", *flags)
        own = predictions(run("plml", "predict", tmp_path / "own.plml", table, "--probabilities"))
        page.menu("File", "Save the Predictions")
        saved = page.download(f"{table.stem}-predictions.csv")
        in_the_page = predictions(saved.read_text())
        saved.unlink()
        assert in_the_page.keys() == own.keys()
        return [(in_the_page[row], own[row]) for row in own]

    page.open(playground)
    for name in ("iris", "wine", "penguins"):
        table = ROOT / f"resources/samples/{name}.csv"
        page.open_file(table)
        for (in_the_page, _), (label, shares) in both(table):
            # Another compiler rounds otherwise, so the solver stops elsewhere within its tolerance.
            second, first = sorted(shares)[-2:]
            assert in_the_page == label or first - second < 0.01

    # At the optimum itself, even a near tie goes the same way.
    page[".advanced summary"].click()
    page.type("max-iterations", 20_000)
    page.type("tol", 1e-6)
    for in_the_page, (label, shares) in both(table, "--max-iterations", "20000", "--tol", "1e-6"):
        assert in_the_page == (label, pytest.approx(shares, abs=2e-3))


def test_what_is_painted_is_saved_as_a_project_and_as_a_picture(page, run, playground):
    page.open(playground)
    assert page.serious_barriers() == []
    page.click("tool point")
    page.drag((300, 200))
    page.click("method lmnn")
    page.menu("File", "Save the Project")
    trained = json.loads(run("plml", "train", page.download("lanes.plml"), "--json"))
    assert (trained["settings"]["method"], trained["data"]["rows"]) == ("lmnn", 301)
    assert f"LMNN  {100 * trained['test']['accuracy']:.2f}%" in title_of(page)
    page.menu("File", "Save the Picture")
    assert page.download("lanes.png").stat().st_size > 50_000


def test_the_probe_stays_and_play_pauses(page, playground):
    page.open(playground)
    page.click("tool probe")
    page.drag((300, 200))
    page.settle()
    said = page[".inspector"].text
    page.click("layer graph")
    assert "At the probe" in said and page[".inspector"].text == said
    page.control("play").click()
    page.wait(lambda: "step 2" in title_of(page))
    page.click("play")
    assert page.control("play").text == "Play" and "step" in title_of(page)


def test_a_newer_request_replaces_a_training_that_would_never_end(page, playground):
    page.open(playground)
    page[".advanced summary"].click()
    page.type("anchors", 200)
    page.type("max-iterations", 1)
    page.type("tol", 1e-15)
    page.start_typed("max-iterations", 1_000_000)
    page.wait(lambda: page.all('[data-id="cancel"]') and "step" in title_of(page))
    page.control("method lda").click()
    page.wait(lambda: title_of(page).startswith("Picture: LDA"))


def test_users_text_stays_text_in_any_encoding(page, run, playground, tmp_path):
    names = ["<img src=x onerror=alert(1)>", "</script>é"]
    rows = "".join(f"{i % 7},{i % 5 + 9 * (i % 2)},{names[i % 2]}\n" for i in range(35))
    table = tmp_path / "<b>.csv"
    table.write_bytes(f"<i>x,y,class\n{rows}".encode("cp1252"))
    run("plml-explorer", table, "--select", "1", "--web", tmp_path / "own.html")
    page.open(tmp_path / "own.html")
    assert names[0] in page[".inspector"].text and page.all('img[src="x"]') == []
    exported = [entry.text for entry in page.all(".legend button")]
    page.open(playground)
    page.open_file(table)
    assert sorted(exported) == sorted(entry.text for entry in page.all(".legend button")) == sorted(names)


def test_a_pasted_table_opens_and_one_that_cannot_says_why(page, run, playground, tmp_path):
    page.open(playground)
    page.run("""const event = new Event("paste");
                event.clipboardData = {getData: () => arguments[0]};
                dispatchEvent(event);""", "x\ty\tkind\n" + "".join(f"{i}\t{i * i % 7}\t{'ab'[i % 2]}\n" for i in range(20)))
    page.wait(lambda: "Pasted table: 20 rows" in page[".data"].text)
    large = tmp_path / "large.csv"
    large.write_text("".join(",".join(str(i * j % 89) for j in range(1, 102)) + f",{'ab'[i % 2]}\n" for i in range(10_000)))
    for file, cause in ((large, "at most 1,000,000 numbers"), (ROOT / "tests/data/two-sheets.xlsx", "save it as CSV")):
        page.open_file(file)
        assert cause in page[".notice"].text and "Pasted table" in page[".data"].text
    with pytest.raises(subprocess.CalledProcessError):
        run("plml-explorer", large, "--web", tmp_path / "large.html")


def test_3d_is_drawn_and_turns(page, run, tmp_path):
    run("plml-explorer", "--example", "slabs", "--layers", "points", "--web", tmp_path / "slabs.html")
    page.open(tmp_path / "slabs.html")
    where_blue = """const canvas = document.querySelector("canvas");
                    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
                    return data.reduce((sum, red, i) => sum + (i % 4 == 0 && data[i + 2] > red + 80 ? i : 0), 0);"""
    before = page.run(where_blue)
    page["canvas"].send_keys(Keys.RIGHT)
    page.settle()
    assert 0 < before != page.run(where_blue)


def test_an_array_opens_with_its_file_of_labels(run, page, tmp_path):
    run("plml-explorer", "--web", tmp_path / "page.html")
    page.open(tmp_path / "page.html")
    inputs = Path(__file__).parents[1] / "data/ml-inputs"
    page.open_file(f"{inputs / 'metadata.tsv'}\n{inputs / 'X.npy'}")
    assert "36 rows, 12 columns and 3 classes" in page[".notice"].text
