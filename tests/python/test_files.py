"""What NumPy and pandas write, read by the command."""

import json
import subprocess

import numpy as np
import pandas as pd
import pytest
from command import plml, predicted_by_the_command
from plml import PLMLClassifier

pytestmark = pytest.mark.filterwarnings("ignore::plml.PLMLWarning")
RANDOM = np.random.default_rng(1)
y = RANDOM.permutation(np.arange(60) % 3)
X = (RANDOM.normal(size=(60, 12)) + 3 * np.eye(12)[y]).round(4)
NAMES = np.array(["New York", "Köln", "Lima"])[y]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def refusal(*arguments):
    with pytest.raises(subprocess.CalledProcessError) as failed:
        plml(*arguments)
    assert failed.value.returncode == 2
    return failed.value.stderr


def read_as(rows, labels, *arguments):
    """Each row and its label must be just these. Gives the command's report."""
    report = json.loads(plml("train", *arguments, "--scale=none", "--method=euclidean", "--export=out", "--json"))
    points = pd.read_csv("out/points.csv", dtype={"label": str}, float_precision="round_trip")
    assert np.array_equal(points.iloc[:, :-1], rows) and list(points["label"]) == list(map(str, labels))
    return report


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("ends", "<>")
@pytest.mark.parametrize("kind", ["?", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "g"])
def test_every_number_type_order_and_shape_is_read(kind, ends, order):
    values = np.random.default_rng(2).normal(40 * kind.startswith("u"), 9, (60, 2, 3, 5))
    array = np.asarray(values > 0 if kind == "?" else values, np.dtype(kind).newbyteorder(ends), order)
    np.save("X.npy", array)
    np.save("y.npy", NAMES.astype(ends + "U9") if order == "C" else y.astype(ends + "f4")[:, None])
    read_as(array.reshape(60, -1).astype(float), NAMES if order == "C" else y, "X.npy", "--labels", "y.npy")


@pytest.mark.parametrize("rows, labels", [("X", "y"), ("arr_0", "arr_1"), ("embeddings", "labels"), ("data", "target"), ("a", "b")])
def test_an_archive_opens_under_any_names(rows, labels):
    np.savez_compressed("all.npz", **{labels: np.char.encode(NAMES), rows: X, "version": 3})
    assert "'version'" in str(read_as(X, NAMES, "all.npz")["warnings"])


@pytest.mark.parametrize("name", ["{0}_{1}", "{1}_{0}", "{1}{0}"])
def test_an_archives_test_rows_are_scored_and_its_images_shown(name):
    arrays = {("X", "train"): X[:40].reshape(-1, 3, 4), ("Y", "train"): np.eye(3)[y[:40]],
              ("X", "test"): X[40:].reshape(-1, 3, 4), ("Y", "test"): np.eye(3)[y[40:]]}
    np.savez("all.npz", **{name.format(*key): array for key, array in arrays.items()})
    report = read_as(X[:40], y[:40], "all.npz")
    assert report["test"]["rows"] == 20 and report["test"]["accuracy"] > 0.8
    assert json.loads(plml("train", "all.npz", "--json"))["settings"]["scale"] == "uniform"


def test_pickles_and_lying_headers_are_refused(tmp_path):
    np.savez("objects.npz", X=X, y=NAMES.astype(object))
    assert "pickled" in refusal("info", "objects.npz")
    for shape, cause in (((10**6, 10**4), "claims"), ((10**18, 10**18), "limit"), ((3, 200, 200), "limit"), ((1, 2), "goes on")):
        with open("lie.npy", "wb") as file:
            np.lib.format.write_array_header_1_0(file, {"descr": "<f8", "fortran_order": False, "shape": shape})
            file.write(bytes(64))
        assert cause in refusal("info", "lie.npy")
    np.save("X.npy", X)
    assert "--labels" in refusal("info", "X.npy")


@pytest.mark.parametrize("text, labels, flags", [
    ("\n".join(NAMES), NAMES, []),
    ("city\n" + "\n".join(NAMES), NAMES, []),
    ("\n".join(["Oslo", *NAMES[1:]]), ["Oslo", *NAMES[1:]], []),
    ("\n".join(np.char.add(NAMES, " City")), np.char.add(NAMES, " City"), []),
    (pd.Series(y).to_csv(index=False), y, []),
    (pd.Series(y).to_csv(), y, []),
    ("".join(f"photo{i}.jpg {label}\n" for i, label in enumerate(y)), y, []),
    (pd.DataFrame({"text": [f"Word, number {i}" for i in range(60)], "city": NAMES, "length": X[:, 0]}).to_csv(sep="\t", index=False), NAMES, []),
    (pd.DataFrame({"odd": y % 2, "label": NAMES}).to_csv(index=False), y % 2, ["--label=1"]),
], ids=range(9))
def test_labels_in_a_second_file_pair_with_their_rows(text, labels, flags, tmp_path):
    np.savetxt("vectors.tsv", X, delimiter="\t")
    (tmp_path / "metadata.tsv").write_text(text)
    second = ["--test=vectors.tsv", "--test-labels=metadata.tsv"]
    assert read_as(X, labels, "vectors.tsv", "--labels=metadata.tsv", *flags, *second, "--k=1", "--vote=majority")["test"]["accuracy"] == 1


def test_labels_for_other_rows_are_refused_and_never_written_over(tmp_path):
    np.save("X.npy", X)
    for lines in (NAMES[1:], ["label", *NAMES[1:]], [*NAMES, "Lima"]):
        (tmp_path / "y.txt").write_text("\n".join(lines))
        assert "the data has 60" in refusal("info", "X.npy", "--labels=y.txt")
    assert "replace an input" in refusal("train", "X.npy", "--labels=y.txt", "--model=y.txt")


@pytest.mark.parametrize("printed", [
    lambda row: row, lambda row: row.tolist(), repr, list, lambda row: tuple(row.tolist()), lambda row: f"tensor({row.tolist()})",
    lambda row: " ".join(map(str, row)), lambda row: np.array2string(row, max_line_width=999), lambda row: [row.tolist()]])
def test_a_vector_in_a_cell_is_read_and_its_text_is_kept(printed):
    frame = pd.DataFrame({"text": [f"Tree number {i}" for i in range(60)], "vector": [printed(row) for row in X], "city": NAMES})
    frame.to_csv("all.csv", index=False)
    read_as(X, NAMES, "all.csv", "--model=model.plml")
    assert list(predicted_by_the_command("model.plml", "all.csv")["text"]) == list(frame["text"])


def test_vectors_that_were_printed_with_dots_are_refused():
    pd.DataFrame({"size": X[:, 0], "vector": list(np.tile(X, 100)), "city": NAMES}).to_csv("all.csv", index=False)
    assert "lost" in refusal("info", "all.csv")
    read_as(X[:, :1], NAMES, "all.csv", "--ignore=vector")


@pytest.mark.parametrize("kind, prefix", [(int, "is"), (bool, None), (float, "class")])
def test_a_label_over_several_columns_is_one_label_also_in_a_test_file(kind, prefix):
    features = pd.DataFrame(X[:, :3], columns=list("abc")).assign(old=RANDOM.integers(0, 2, 60))
    pd.concat([features, pd.get_dummies(pd.Series(NAMES), prefix=prefix, dtype=kind)], axis=1).to_csv("all.csv", index=False)
    assert read_as(features, NAMES, "all.csv", "--test=all.csv")["test"]["accuracy"] > 0.8
    one = "_".join(filter(None, [prefix, "Lima"]))
    read_as(features, (NAMES == "Lima").astype(kind if kind is bool else int), "all.csv", "--label", one)


def test_rows_with_no_flag_are_a_class_and_rows_with_gaps_have_none():
    flags = pd.get_dummies(pd.Series(NAMES), prefix="city", dtype=float, drop_first=True)
    flags.iloc[0] = np.nan
    pd.concat([pd.DataFrame(X[:, :3], columns=list("abc")), flags], axis=1).to_csv("all.csv", index=False)
    read_as(X[1:, :3], np.where(NAMES == "Köln", "none of them", NAMES)[1:], "all.csv")


def test_libsvm_rows_without_labels_are_named_and_can_be_predicted(tmp_path):
    rows = [" ".join(f"{j + 1}:{value}" for j, value in enumerate(row)) for row in X]
    (tmp_path / "train.svm").write_text("\n".join(f"{label} {row}" for label, row in zip(y, rows)))
    (tmp_path / "new.svm").write_text("\n".join(rows))
    assert "LIBSVM rows without labels" in refusal("train", "new.svm")
    plml("train", "train.svm", "--model=model.plml")
    assert plml("predict", "model.plml", "new.svm") == plml("predict", "model.plml", "train.svm")


def embeddings(rows, lengths):
    random = np.random.default_rng(3)
    labels = random.integers(0, 6, rows)
    return (random.normal(size=(6, 48))[labels] * 0.4 + random.normal(size=(rows, 48)) + 2) * random.lognormal(0, lengths, (rows, 1)), labels


def test_cosine_scaling_divides_by_the_length_and_does_nothing_else():
    rows, labels = embeddings(100, 1)
    rows[:, 5] = 1
    np.savez("all.npz", X=rows, y=labels)
    plml("train", "all.npz", "--scale=cosine", "--export=out")
    assert np.allclose(pd.read_csv("out/points.csv").iloc[:, :-1], rows / np.linalg.norm(rows, axis=1, keepdims=True), rtol=1e-12)
    model = PLMLClassifier("global", scale="cosine", pca=10).fit(rows, labels)
    step = 1e-5 * RANDOM.normal(size=48)
    moved = np.diff(model.transform([rows[0], rows[0] + step]), axis=0)
    assert np.isclose(step @ model.metric_at(rows[:1])[0] @ step, np.square(moved).sum(), rtol=1e-3, atol=0)


@pytest.mark.parametrize("lengths, scale", [(1, "cosine"), (0, "auto")])
def test_the_automatic_scaling_takes_cosine_only_where_it_is_clearly_better(lengths, scale):
    np.savez("all.npz", *embeddings(600, lengths))
    assert json.loads(plml("train", "all.npz", "--model=model.plml", "--json"))["settings"]["scale"] == scale
    rows, labels = embeddings(600, lengths)
    assert np.array_equal(PLMLClassifier.load("model.plml").predict_proba(rows), PLMLClassifier().fit(rows, labels).predict_proba(rows))
