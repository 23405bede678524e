import _thread
import pickle
import signal
import threading
import time

import numpy as np
import pandas as pd
import pytest
from command import ROOT, plml, predicted_by_the_command
from plml import PLMLClassifier, PLMLError, PLMLWarning
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.datasets import load_iris, make_blobs, make_classification
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

METHODS = ["plml", "euclidean", "global", "clustered", "lda", "nca", "lmnn", "dann"]
X, y = load_iris(return_X_y=True)

pytestmark = pytest.mark.filterwarnings("ignore::plml.PLMLWarning")


@pytest.mark.parametrize("method", METHODS)
def test_it_passes_scikit_learns_checks(method):
    check_estimator(PLMLClassifier(method))


@pytest.mark.parametrize("method", METHODS)
def test_it_trains_and_predicts_exactly_as_the_command_does(method, tmp_path):
    train, test, project = tmp_path / "train.csv", tmp_path / "test.csv", tmp_path / "model.plml"
    train.write_text(plml("generate", "shells", "--points", "400"))
    test.write_text(plml("generate", "shells", "--test-rows", "--points", "300"))
    plml("train", train, "--method", method, "--k", "3", "--model", project)
    expected = predicted_by_the_command(project, test)
    rows, queries = (pd.read_csv(path, float_precision="round_trip") for path in (train, test))
    fitted = PLMLClassifier(method, k=3, n_jobs=1).fit(rows.drop(columns="label"), rows["label"])
    for model in (fitted, pickle.loads(pickle.dumps(fitted)), PLMLClassifier.load(project)):
        assert list(model.predict(queries[["x", "y", "z"]])) == list(expected["predicted"])
        assert np.allclose(model.predict_proba(queries[["x", "y", "z"]]), expected[["p_a", "p_b"]], rtol=3e-16, atol=0)


def test_its_parameters_and_their_defaults_are_the_commands(tmp_path):
    plml("train", ROOT / "resources/samples/iris.csv", "--model", tmp_path / "model.plml")
    PLMLClassifier().fit(X, y).save(tmp_path / "own.plml")
    commands, own = (PLMLClassifier.load(tmp_path / name).get_params() for name in ("model.plml", "own.plml"))
    assert commands == own and own["k"] == "auto"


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


def test_long_training_shows_progress_lets_other_threads_run_and_hears_ctrl_c(capsys):
    rows, labels = make_classification(20_000, random_state=1)
    # A program that was started in the background ignores Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def interrupt_at_first_progress():
        while "%" not in capsys.readouterr().err:
            time.sleep(0.01)
        _thread.interrupt_main()

    # That thread needs the GIL, and this training would otherwise go on for hours.
    threading.Thread(target=interrupt_at_first_progress, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        PLMLClassifier(tol=1e-15, max_iterations=10**7, anchors=200, lambda2=1e6, verbose=True).fit(rows, labels)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_pickle_protocol_works(protocol):
    model = PLMLClassifier().fit(X, y)
    assert np.array_equal(pickle.loads(pickle.dumps(model, protocol)).predict_proba(X), model.predict_proba(X))


@pytest.mark.parametrize("classes", [[False, True], [7, 10], [0.0, 1.0], ["NA", "Total"], ["bId", "bid"], ["", " "], ["01", "1"]])
def test_labels_come_back_as_they_were_given(classes, tmp_path):
    labels = np.array(classes)[(y == 0).astype(int)]
    fitted = PLMLClassifier().fit(X, labels)
    fitted.save(tmp_path / "model.plml")
    for model in (fitted, PLMLClassifier.load(tmp_path / "model.plml")):
        assert model.predict(X).tolist() == labels.tolist() and model.classes_.dtype.kind == labels.dtype.kind


def test_the_seed_and_the_threads_follow_scikit_learn():
    def anchors(**parameters):
        return PLMLClassifier(**parameters).fit(X, y).anchors_.tolist()

    assert anchors() == anchors(random_state=1, n_jobs=-1) == anchors(n_jobs=-2) != anchors(random_state=2**32 - 1)
    assert anchors(random_state=np.random.RandomState(3)) == anchors(random_state=np.random.RandomState(3))
    with pytest.raises(PLMLError, match="n_jobs"):
        anchors(n_jobs=0)


def test_a_sparse_matrix_gives_what_its_dense_form_does_within_the_limits():
    rows = np.where(X > 2, X, 0)
    expected = PLMLClassifier().fit(rows, y).predict_proba(rows)
    assert np.array_equal(PLMLClassifier().fit(sparse.coo_matrix(rows), y).predict_proba(sparse.csc_matrix(rows)), expected)
    with pytest.raises(PLMLError, match="limit of 20,000"):
        PLMLClassifier().fit(sparse.csr_matrix((150, 10**9)), y)


def test_a_dictionary_weighs_the_classes_and_is_saved(tmp_path):
    rows, labels = make_classification(300, 4, weights=[0.8], flip_y=0.2, random_state=1)
    rule = {"method": "euclidean", "k": 9}
    as_balanced = dict(enumerate(1 / np.bincount(labels)))
    expected = PLMLClassifier(class_weight="balanced", **rule).fit(rows, labels).predict_proba(rows)
    assert np.allclose(PLMLClassifier(class_weight=as_balanced, **rule).fit(rows, labels).predict_proba(rows), expected)
    model = PLMLClassifier(class_weight={1: 30}, **rule).fit(rows, labels)
    assert model.predict(rows).sum() > 1.5 * PLMLClassifier(**rule).fit(rows, labels).predict(rows).sum()
    model.save(tmp_path / "model.plml")
    loaded = PLMLClassifier.load(tmp_path / "model.plml")
    assert loaded.class_weight == {0: 1, 1: 30} and np.array_equal(loaded.predict_proba(rows), model.predict_proba(rows))
    with pytest.raises(PLMLError, match="class_weight names"):
        PLMLClassifier(class_weight={"one": 2}).fit(rows, labels)


def test_without_rows_each_training_row_gets_the_nearest_others():
    rows, labels = X[[*range(150), *[3] * 9]], y[[*range(150), *[3] * 9]]
    model = PLMLClassifier().fit(rows, labels)
    steps = rows[None] - rows[:, None]
    truth = np.sqrt(np.einsum("qni,qij,qnj->qn", steps, model.metric_at(rows), steps))
    np.fill_diagonal(truth, np.inf)
    distances, positions = model.kneighbors()
    assert np.allclose(distances, np.sort(truth)[:, :5]) and np.allclose(distances, np.take_along_axis(truth, positions, 1))


def test_the_graph_feeds_clustering_and_tsne():
    rows, labels = make_blobs(120, centers=[[0, 0], [20, 0], [0, 20]], random_state=1)
    model = PLMLClassifier().fit(rows, labels)
    graph = model.kneighbors_graph(n_neighbors=20, mode="distance")
    assert adjusted_rand_score(labels, DBSCAN(graph.max(), metric="precomputed").fit_predict(graph)) == 1
    places = TSNE(perplexity=5, metric="precomputed", init="random", random_state=1).fit_transform(graph)
    assert KNeighborsClassifier().fit(places, labels).score(places, labels) > 0.95
    assert model.kneighbors_graph(rows[:7], 3).sum(axis=1).tolist() == [[3]] * 7


@pytest.mark.parametrize("method", METHODS)
def test_only_a_method_with_one_metric_transforms_and_that_keeps_its_distances(method):
    model = PLMLClassifier(method).fit(X, y)
    has_one = method not in ("plml", "clustered", "dann")
    assert hasattr(model, "transform") == hasattr(model, "fit_transform") == has_one
    if has_one:
        places = model.transform(X)
        assert np.allclose(np.sort(cdist(places, places))[:, :5], model.kneighbors(X)[0], atol=1e-7)
        steps = make_pipeline(PLMLClassifier(method, n_components=2), KNeighborsClassifier()).set_output(transform="pandas")
        assert steps.fit(X, y).score(X, y) > 0.9 and np.allclose(steps[0].transform(X).iloc[:, :2], places[:, :2])
