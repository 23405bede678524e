import json

import numpy as np
import pandas as pd
import pytest
from command import PENGUINS, ROOT, plml
from plml import PLMLClassifier, compare, explain, tune
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

pytestmark = pytest.mark.filterwarnings("ignore::plml.PLMLWarning")
IRIS = ROOT / "resources/samples/iris.csv"


def test_a_comparison_is_the_commands():
    expected = json.loads(plml("compare", PENGUINS, "--folds", "3", "--methods", "lda,euclidean", "--seed", "4", "--json"))
    table = compare(pd.read_csv(PENGUINS), folds=3, methods=["lda", "euclidean"], random_state=4)
    results = expected["methods"] | expected["yardsticks"]
    assert table["accuracy"].to_dict() == {name: result["accuracy"] for name, result in results.items()}
    assert table.loc["lda", "low"] == expected["plml_versus"]["lda"]["low"] and "PLML" in table.attrs["verdict"]


def test_the_yardsticks_score_as_scikit_learns_do(tmp_path):
    random = np.random.default_rng(3)
    X = random.normal(size=(4000, 6)) * [1, 10, 100, 1, 1, 0.01]
    y = np.where(X[:, 0] * X[:, 1] > 2, "a", np.where(X[:, 2] + 40 * random.normal(size=len(X)) > 0, "b", "c"))
    frame = pd.DataFrame(X).add_prefix("v").assign(label=y)
    frame[:1000].to_csv(tmp_path / "train.csv", index=False)
    frame[1000:].to_csv(tmp_path / "test.csv", index=False)
    said = plml("compare", tmp_path / "train.csv", "--test", tmp_path / "test.csv", "--methods", "euclidean", "--json")
    own = {name: result["accuracy"] for name, result in json.loads(said)["yardsticks"].items()}

    def score(peer):
        return peer.fit(X[:1000], y[:1000]).score(X[1000:], y[1000:])

    assert own["logistic"] == pytest.approx(score(make_pipeline(StandardScaler(), LogisticRegression())), abs=0.002)
    assert own["forest"] == pytest.approx(score(RandomForestClassifier(random_state=0)), abs=0.015)
    assert own["majority"] == np.mean(y[1000:] == frame["label"][:1000].mode()[0])


def test_tuning_is_the_commands_and_lists_its_trials_the_best_first():
    expected = json.loads(plml("tune", IRIS, "--budget", "6", "--json"))
    frame = pd.read_csv(IRIS)
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    trials = tune(X, y, budget=6)
    assert len(trials) == 6 and trials["inner_score"].iloc[0] == expected["tuning"]["inner_accuracy"]
    assert trials.attrs["accuracy_after"] == expected["test"]["accuracy"]
    assert PLMLClassifier(**trials.attrs["best_params"]).fit(X, y).k == expected["settings"]["k"]


def test_an_explanations_parts_add_up_to_the_distances_of_the_neighbours():
    frame = pd.read_csv(PENGUINS)
    X, y = frame.drop(columns="species"), frame["species"]
    model = PLMLClassifier().fit(X[::2], y[::2])
    why = explain(model, X[1:40:2])
    assert np.allclose(why.filter(like="part_").sum(axis=1), why["distance"] ** 2) and "part_island" in why
    assert list(why["label"]) == list(y[::2].iloc[why["neighbour"]])
    first = why.groupby("row").first()
    assert np.allclose(first["distance"], model.kneighbors(X[1:40:2], 1)[0][:, 0])
    assert list(first["predicted"]) == list(model.predict(X[1:40:2]))
