"""PLML_PROGRAMS names the folder of the built programs."""

import _thread
import inspect
import io
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from plml import PLMLClassifier, PLMLError, PLMLWarning, explore
from plml.classifier import CHECKS_THAT_DO_NOT_APPLY
from sklearn.datasets import load_iris, make_classification
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

PROGRAMS = Path(os.environ["PLML_PROGRAMS"])
ROOT = Path(__file__).parents[2]
PENGUINS = ROOT / "resources/samples/penguins.csv"
METHODS = ["plml", "euclidean", "global", "clustered", "lda", "nca", "lmnn", "dann"]
X, y = load_iris(return_X_y=True)

pytestmark = pytest.mark.filterwarnings("ignore::plml.PLMLWarning")


def plml(*arguments):
    return subprocess.run([PROGRAMS / "plml", *arguments], check=True, capture_output=True, text=True).stdout


def predicted_by_the_command(*arguments):
    return pd.read_csv(io.StringIO(plml("predict", *arguments, "--probabilities")), float_precision="round_trip")


@pytest.mark.parametrize("method", METHODS)
def test_it_passes_scikit_learns_checks(method):
    # Before version 1.6, scikit-learn reads them from the estimator.
    takes_them = "expected_failed_checks" in inspect.signature(check_estimator).parameters
    exceptions = {"expected_failed_checks": CHECKS_THAT_DO_NOT_APPLY} if takes_them else {}
    check_estimator(PLMLClassifier(method), **exceptions)


@pytest.mark.parametrize("method", METHODS)
def test_it_trains_and_predicts_exactly_as_the_command_does(method, tmp_path):
    train, test, project = tmp_path / "train.csv", tmp_path / "test.csv", tmp_path / "model.plml"
    train.write_text(plml("generate", "shells", "--points", "400"))
    test.write_text(plml("generate", "shells", "--test-rows", "--points", "300"))
    plml("train", train, "--method", method, "--k", "3", "--model", project)
    expected = predicted_by_the_command(project, test)
    rows, queries = (pd.read_csv(path, float_precision="round_trip") for path in (train, test))
    fitted = PLMLClassifier(method, k=3, threads=1).fit(rows.drop(columns="label"), rows["label"])
    for model in (fitted, pickle.loads(pickle.dumps(fitted)), PLMLClassifier.load(project)):
        assert list(model.predict(queries[["x", "y", "z"]])) == list(expected["predicted"])
        assert np.allclose(model.predict_proba(queries[["x", "y", "z"]]), expected[["p_a", "p_b"]], rtol=3e-16, atol=0)


def test_its_parameters_and_their_defaults_are_the_commands(tmp_path):
    plml("train", ROOT / "resources/samples/iris.csv", "--model", tmp_path / "model.plml")
    PLMLClassifier().fit(X, y).save(tmp_path / "own.plml")
    commands, own = (PLMLClassifier.load(tmp_path / name).get_params() for name in ("model.plml", "own.plml"))
    assert commands == own and own["k"] == "auto"


def test_a_frame_keeps_its_names_its_categories_and_its_gaps(tmp_path):
    frame = pd.read_csv(PENGUINS)
    features = frame.drop(columns="species")
    model = PLMLClassifier().fit(features, frame["species"])
    assert list(model.feature_names_in_) == list(features.columns)
    assert "island=Dream" in model.features_
    model.save(tmp_path / "model.plml")
    expected = list(predicted_by_the_command(tmp_path / "model.plml", PENGUINS)["predicted"])
    assert list(model.predict(features)) == expected
    assert list(PLMLClassifier.load(tmp_path / "model.plml").predict(features)) == expected
    assert features["island"].dtype.kind == "O"
    with pytest.raises(ValueError, match="feature names"):
        model.predict(features.rename(columns={"island": "place"}))
    with pytest.raises(PLMLError, match="'name' has 344"):
        PLMLClassifier().fit(features.assign(name=[f"bird {i}" for i in frame.index]), frame["species"])


@pytest.mark.parametrize("settings", [{}, {"pca": 3}, {"method": "dann"}, {"method": "lmnn", "scale": "uniform"}])
def test_neighbours_equal_brute_force_under_the_metrics_in_the_datas_units(settings):
    rows = np.column_stack([X * [1, 100, 0.01, 1], np.ones(len(X))])[[*range(150), 3, 3]]
    model = PLMLClassifier(**settings).fit(np.asfortranarray(rows), y[[*range(150), 3, 3]])
    queries = rows[::3] * np.random.default_rng(1).normal(1, 0.02, (51, 5))
    steps = rows[None] - queries[:, None]
    truth = np.sqrt(np.einsum("qni,qij,qnj->qn", steps, model.metric_at(queries), steps))
    distances, positions = model.kneighbors(queries, 7)
    assert np.allclose(distances, np.sort(truth)[:, :7])
    assert np.allclose(distances, np.take_along_axis(truth, positions, axis=1))
    assert all(len(set(row)) == 7 for row in positions)
    if model.method != "dann":
        assert np.allclose(np.tensordot(model.weights_at(queries), model.basis_metrics_, 1), model.metric_at(queries))


def test_the_embedding_is_the_commands(tmp_path):
    wine = ROOT / "resources/samples/wine.csv"
    plml("embed", wine, "--out", tmp_path / "places.csv", "--model", tmp_path / "model.plml")
    model = PLMLClassifier.load(tmp_path / "model.plml")
    rows = pd.read_csv(wine)[model.feature_names_in_]
    assert np.allclose(model.embed(rows), pd.read_csv(tmp_path / "places.csv")[["x", "y"]], atol=1e-4)
    assert model.embed(rows, 3).shape == (178, 3)


def test_it_works_in_a_pipeline_and_a_parallel_grid_search(tmp_path):
    grid = {"plmlclassifier__anchors": np.array([2, 10]), "plmlclassifier__method": ["plml", "lmnn"]}
    search = GridSearchCV(make_pipeline(PCA(3), PLMLClassifier()), grid, n_jobs=2, error_score="raise").fit(X, y + 8)
    assert search.best_score_ > 0.9
    search.best_estimator_[-1].save(tmp_path / "model.plml")
    assert list(PLMLClassifier.load(tmp_path / "model.plml").classes_) == [8, 9, 10]


def test_errors_and_warnings_become_pythons(tmp_path):
    with pytest.raises(ValueError, match="anchors must be"):
        PLMLClassifier(anchors=0).fit(X, y)
    with pytest.raises(PLMLError, match="missing.plml"):
        PLMLClassifier.load(tmp_path / "missing.plml")
    with pytest.warns(PLMLWarning, match="two classes"):
        PLMLClassifier(threshold=0.5).fit(X, y)


def test_other_threads_run_during_training_and_ctrl_c_stops_it():
    rows, labels = make_classification(20_000, random_state=1)
    # A program that was started in the background ignores Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread needs the GIL, and this training would otherwise go on for hours.
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        PLMLClassifier(tol=1e-15, max_iterations=10**7, anchors=200, lambda2=1e6).fit(rows, labels)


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
        explore(X, y)


def test_the_worked_example_runs(tmp_path):
    subprocess.run([sys.executable, ROOT / "docs/example.py"], cwd=tmp_path, check=True)
    assert PLMLClassifier.load(tmp_path / "wine.plml").n_features_in_ == 13
