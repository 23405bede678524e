"""The window, the page and matplotlib. test_notebook.py has the notebook."""

import base64
import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from command import PENGUINS, PROGRAMS, plml
from matplotlib.figure import Figure
from matplotlib.image import imread
from plml import PLMLClassifier, PLMLError, explore, plot
from sklearn.datasets import load_iris

pytestmark = pytest.mark.filterwarnings("ignore::plml.PLMLWarning")
X, y = load_iris(return_X_y=True)


@pytest.mark.skipif(not (PROGRAMS / "plml-explorer").exists(), reason="The window was not built.")
def test_explore_opens_arrays_frames_and_models(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(PROGRAMS))
    frame = pd.read_csv(PENGUINS)
    for arguments, text in [((X[:, :2], y), "column 2"), ((frame,), "Gentoo"), ((frame, "island"), "Biscoe"),
                            ((PLMLClassifier("lda").fit(X[:, :2], y),), "LDA")]:
        explore(*arguments, figure=tmp_path / "figure.svg", wait=True)
        assert text in (tmp_path / "figure.svg").read_text()
    with pytest.raises(PLMLError):
        explore(X, y, anchors=0, wait=True)
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    with pytest.raises(FileNotFoundError, match="scripts/run"):
        explore(X, y, where="window")


@pytest.mark.skipif(not (PROGRAMS.parent / "share/plml/page.html").exists(), reason="The page was not built.")
def test_without_a_window_it_opens_a_page_that_holds_only_the_ids_that_were_asked_for(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    frame = pd.DataFrame(X, columns=list("abcd")).assign(name=[f"Secret {i}" for i in range(150)])

    def holds_names(*data, **flags):
        path = explore(*data, **flags)
        assert opened[-1] == path.as_uri() and path.stat().st_mode & 0o077 == 0
        start = json.loads(re.search(r'id="start">(.*?)</script>', path.read_text())[1])
        return b"Secret" in base64.b64decode(start["project"])

    for data in ((frame, y), (PLMLClassifier().fit(frame, y),)):
        assert not holds_names(*data) and holds_names(*data, id="name")


@pytest.mark.parametrize("example, bent", [("rings", False), ("lanes", True)])
def test_a_plots_regions_and_points_lie_where_the_model_and_the_data_have_them(example, bent):
    frame = pd.read_csv(io.StringIO(plml("generate", example, "--points", "400")))
    rows = frame[["x", "y"]].assign(x=np.exp(5 * frame["x"]) if bent else frame["x"])
    model = PLMLClassifier().fit(rows, frame["label"])

    def painted(places, **view):
        ax = plot(model, Figure(dpi=200).subplots(), legend=False, **view)
        assert (ax.get_xscale() == "function") == bent and ax.get_xlabel() == ("x (tails squeezed)" if bent else "x")
        png = io.BytesIO()
        ax.figure.savefig(png, format="png")
        image = imread(io.BytesIO(png.getvalue()))
        across, up = ax.transData.transform(places).astype(int).T
        return pd.Series(map(str, image[len(image) - 1 - up, across]))

    def agreement(colours, classes):
        table = pd.crosstab(colours, np.asarray(classes))
        return min(table.max(axis=1).sum(), table.max(axis=0).sum()) / len(colours)

    assert agreement(painted(rows.to_numpy(), layers="regions"), model.predict(rows)) > 0.95
    # On the left, the bent axis crowds the points together.
    apart = frame["x"] > 0
    assert agreement(painted(rows[apart].to_numpy(), layers="points"), frame["label"][apart]) > 0.85


def test_a_plot_of_many_columns_says_what_it_is_and_keeps_names_as_text():
    model = PLMLClassifier().fit(X, np.array(["_a", "$b_^$", "c"])[y])
    for view, word in (({}, "mbedding"), ({"projection": "slice", "layers": ["points", "weights", "ellipses"], "anchor": 2}, "lice")):
        ax = plot(model, Figure().subplots(), **view)
        ax.figure.savefig(io.BytesIO(), format="svg")
        assert word in ax.get_title("left") and {"_a", "$b_^$"} <= {text.get_text() for text in ax.get_legend().get_texts()}
