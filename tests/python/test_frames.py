"""A data frame is read as its file would be."""

import json
import warnings

import numpy as np
import pandas as pd
import pytest
from command import PENGUINS, plml, predicted_by_the_command
from plml import PLMLClassifier, PLMLError, PLMLWarning

pytestmark = pytest.mark.filterwarnings("ignore::plml.PLMLWarning")
WORDS = np.array(["low", "middle", "high", "top"])
# Each makes a column of whole numbers from 0 to 3.
KINDS = {
    "floats": lambda codes, random: pd.Series(codes + random.normal(size=len(codes))),
    "counts": lambda codes, random: pd.Series(codes + random.poisson(9, len(codes))),
    "nullable": lambda codes, random: pd.Series(codes * 3 + random.poisson(4, len(codes)), dtype="Int64"),
    "marked": lambda codes, random: pd.Series([str(v) if v % 11 else "?" for v in codes + random.poisson(30, len(codes))]),
    "objects": lambda codes, random: pd.Series(codes + random.normal(size=len(codes)), dtype=object),
    "words": lambda codes, _: pd.Series(WORDS[codes]),
    "typed": lambda codes, _: pd.Series(np.array(["ash", " ash", "Elm", "elm"])[codes], dtype="string"),
    "category": lambda codes, _: pd.Series(WORDS[codes], dtype="category"),
    "coded": lambda codes, _: pd.Series(codes * 10, dtype="category"),
    "ordered": lambda codes, _: pd.Series(pd.Categorical.from_codes(codes, WORDS, ordered=True)),
    "truth": lambda codes, _: pd.Series(codes > 1),
    "maybe": lambda codes, _: pd.Series(codes > 0, dtype="boolean"),
    "when": lambda codes, random: pd.Series(pd.to_datetime(random.integers(0, 9000, len(codes)), unit="D")),
    "name": lambda codes, _: pd.Series([f"Tree {i}" for i in range(len(codes))]),
    "nothing": lambda codes, _: pd.Series([None] * len(codes)),
}


def random_frame(kinds, rows, random):
    labels = random.integers(0, 3, rows)
    frame = pd.DataFrame({kind: KINDS[kind](labels + random.integers(0, 2, rows), random) for kind in kinds})
    for kind in kinds:
        if random.random() < 0.6:
            gaps = random.random(rows) < 0.07
            frame[kind] = frame[kind].mask(gaps, [None, np.nan, pd.NA][random.integers(3)] if frame[kind].dtype == object else np.nan)
    return frame.assign(size=labels + random.normal(size=rows)), pd.Series(np.array(["oak", "fir", "yew"])[labels], name="tree")


def write(frame, path):
    # A file cannot declare an order, and so has the ranks.
    ranks = {"ordered": frame["ordered"].cat.codes.replace(-1, np.nan)} if "ordered" in frame else {}
    frame.assign(**ranks).to_csv(path, index=False)


@pytest.mark.parametrize("seed", range(25))
def test_a_random_frame_gives_the_predictions_notes_and_warnings_of_its_file(seed, tmp_path):
    random = np.random.default_rng(seed)
    kinds = list(KINDS) if seed == 0 else random.choice(list(KINDS), 5, replace=False).tolist()
    (X, y), (new, _) = random_frame(kinds, 120, random), random_frame(kinds, 60, random)
    write(X.assign(tree=y), tmp_path / "train.csv")
    write(new, tmp_path / "new.csv")
    flags = ["--label", "tree", "--model", tmp_path / "model.plml", "--json", *["--one-hot", "coded"] * ("coded" in kinds)]
    report = json.loads(plml("train", tmp_path / "train.csv", *flags))
    expected = predicted_by_the_command(tmp_path / "model.plml", tmp_path / "new.csv")
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        model = PLMLClassifier().fit(X, y)
    assert list(model.predict(new)) == list(expected["predicted"])
    assert np.allclose(model.predict_proba(new), expected[["p_fir", "p_oak", "p_yew"]], rtol=1e-12)
    assert model.notes_ == report["data"]["notes"]
    assert [str(each.message).split(" See ")[0] for each in said if each.category is PLMLWarning] == [
        text.split(" See ")[0] for text in report["warnings"]]


def decided_by(cells):
    random = np.random.default_rng(1)
    frame = pd.DataFrame({"kind": pd.concat([cells] * 30, ignore_index=True)})
    return frame.assign(noise=random.normal(size=len(frame))), np.arange(len(frame)) % len(cells) % 2


@pytest.mark.parametrize("cells, later", [
    (pd.Series([1, 2, 3, 4], dtype="category"), [1.0, 2.0, 3.0, 4.0, np.nan]),
    (pd.Series([1.0, 2.0, 3.0, 4.0], dtype="category"), ["1", "2", "3", "4", None]),
    (pd.Series(["FALSE", "TRUE"]), [False, True, np.nan]),
    (pd.Series([False, True]), [0.0, 1.0, np.nan]),
    (pd.Series([0, 1]), [False, True, pd.NA]),
    (pd.Series(pd.Categorical(WORDS, WORDS, ordered=True)), [*WORDS, None]),
])
def test_a_gap_in_a_later_frame_changes_no_other_row(cells, later):
    X, y = decided_by(cells)
    model = PLMLClassifier(include="kind").fit(X, y)
    assert list(model.predict(pd.DataFrame({"kind": later, "noise": 0.0}))[:-1]) == list(y[: len(cells)])


def test_an_ordered_category_counts_by_its_rank_also_in_a_file(tmp_path):
    X, y = decided_by(pd.Series(pd.Categorical(WORDS, WORDS, ordered=True)))
    model = PLMLClassifier().fit(X, y)
    assert list(model.features_) == ["kind", "noise"]
    model.save(tmp_path / "model.plml")
    X.to_csv(tmp_path / "rows.csv", index=False)
    assert list(predicted_by_the_command(tmp_path / "model.plml", tmp_path / "rows.csv")["predicted"]) == list(y)


def test_a_category_that_is_empty_in_a_fold_is_no_fault():
    X, y = decided_by(pd.Series(WORDS, dtype="category"))
    empty = X.assign(kind=pd.Categorical([None] * len(X), WORDS))
    assert len(PLMLClassifier().fit(X, y).predict(empty)) == len(PLMLClassifier().fit(empty, y).predict(X)) == len(X)
    assert len(PLMLClassifier().fit(X, y).predict(empty.assign(noise=np.nan))) == len(X)


def test_names_copies_of_the_label_and_unseen_levels_are_told_of():
    X, y = decided_by(pd.Series(WORDS))
    X = X.assign(name=[f"Tree {i % 90}" for i in X.index], copy=np.array(["no", "yes"])[y])
    with pytest.warns(PLMLWarning, match="only the label in other words: 'copy'.*include"):
        model = PLMLClassifier().fit(X, y)
    assert len(model.features_) == 5 and "'name'" in " ".join(model.notes_)
    with pytest.warns(PLMLWarning, match="'kind' that the model has no feature for.*'new'"):
        model.predict(X.assign(kind="new"))
    assert "copy=yes" in PLMLClassifier(include=["copy"], ignore=1).fit(X, y).features_


def test_an_array_keeps_every_column():
    y = np.arange(60) % 2
    X = np.column_stack([np.arange(60), y, np.full(60, np.nan), np.random.default_rng(1).normal(size=60)])
    for rows in (X, pd.DataFrame(X)):
        with pytest.warns(PLMLWarning, match="gives the label away"):
            assert PLMLClassifier().fit(rows, y).metric_at(rows).shape == (60, 4, 4)


def test_a_frame_keeps_its_names_and_a_loaded_model_finds_its_columns(tmp_path):
    frame = pd.read_csv(PENGUINS)
    X = frame.drop(columns="species")
    model = PLMLClassifier(ignore="year").fit(X, frame["species"])
    assert list(model.feature_names_in_) == list(X.columns) and "island=Dream" in model.features_
    with pytest.raises(ValueError, match="feature names"):
        model.predict(X.rename(columns={"island": "place"}))
    model.save(tmp_path / "model.plml")
    loaded = PLMLClassifier.load(tmp_path / "model.plml")
    assert list(loaded.predict(frame.iloc[:, ::-1])) == list(model.predict(X)) and loaded.ignore == ["year"]
    with pytest.raises(PLMLError, match="'island' is absent"):
        loaded.predict(X.drop(columns="island"))
    with pytest.raises(PLMLError, match="1 of the rows"):
        model.fit(X, frame["species"].mask(frame.index == 3))


def test_polars_gives_what_pandas_does():
    pl = pytest.importorskip("polars")
    X, y = random_frame([kind for kind in KINDS if kind not in ("objects", "coded", "truth")], 150, np.random.default_rng(3))
    X = X.assign(vector=list(np.random.default_rng(1).normal(size=(150, 3))), long=pd.to_timedelta(X["size"].round(2), unit="h"))
    other = pl.from_pandas(X.drop(columns="ordered")).insert_column(
        list(X).index("ordered"), pl.Series("ordered", [None if pd.isna(v) else v for v in X["ordered"]], pl.Enum(WORDS.tolist())))
    expected, model = PLMLClassifier().fit(X, y), PLMLClassifier().fit(other, pl.Series(y.to_list()))
    assert list(model.features_) == list(expected.features_) and {"vector 3", "long", "ordered"} <= set(model.features_)
    assert np.allclose(model.predict_proba(other), expected.predict_proba(X))
