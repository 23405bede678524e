"""Times PLML beside its peers in one run. scripts/bench sets up what this needs."""

import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from plml import PLMLClassifier
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier, NeighborhoodComponentsAnalysis
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from umap import UMAP


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*words: object) -> str:
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True).stdout


def measured(*words: object) -> tuple[str, float, float]:
    """What a program prints, its seconds, and its peak memory in MiB."""
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        said = run("time", "-f%M", "-o", peak.name, *words)
        return said, time.perf_counter() - start, int(peak.read()) / 1024


def train(*words: object, command: str = "train") -> dict[str, Any]:
    """The command's JSON, with the whole process's seconds and peak memory added."""
    said, whole, mebibytes = measured("plml", command, *words, "--json")
    return dict(json.loads(said), whole=whole, mebibytes=mebibytes)


def table(path: Path) -> tuple[Any, Any]:
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as file:
        cells = [line.rstrip().rpartition(",") for line in file][1:]
    return np.loadtxt([cell[0] for cell in cells], delimiter=","), np.array([cell[2] for cell in cells])


def row(work: str, own: float, peer: float, remark: str = "") -> None:
    print(f"| {work} | {own:.3f} s | {peer:.2f} s | {peer / own:.1f} | {remark} |", flush=True)


def window(data: Path, scratch: Path) -> None:
    (scratch / "lanes.csv").write_text(run("plml", "generate", "lanes", "--points", 1000))
    points, labels = table(scratch / "lanes.csv")
    axes = [np.linspace(column.min(), column.max(), 512) for column in points.T]
    grid = np.stack(np.meshgrid(*axes), -1).reshape(-1, 2)

    def nca() -> None:
        fitted = NeighborhoodComponentsAnalysis(random_state=0).fit(points, labels)
        KNeighborsClassifier(1, n_jobs=-1).fit(fitted.transform(points), labels).predict(fitted.transform(grid))

    peer = seconds(nca, 5)
    found = json.loads(run("plml-bench", data, "map", "drags", "emphasised", "volume"))
    volume, repaint = found["volume"], f"a bare repaint {found['map']['repaint']:.4f} s"
    for cold in found["map"]["cold"]:
        row(f"lanes: λ2 to the repainted window, at {cold['width']} × {cold['height']}", cold["seconds"], peer, repaint)
    for name, drag in sorted(found["drags"].items(), key=lambda item: float(item[1]["pictures_per_second"])):
        remark = f"{drag['pictures_per_second']:.0f} pictures a second; longest stall {drag['longest_stall']:.3f} s"
        remark += f"; {found['emphasised'][name]['pictures_per_second']:.0f} with the slider's own layer"
        row(f"lanes: a picture while dragging {name}", 1 / drag["pictures_per_second"], peer, remark)
    row("slabs: λ2 to surfaces at 64³", volume["cold"], peer, f"VTK's frame {volume['frame']:.3f} s")


def training(data: Path, scratch: Path) -> None:
    for name in ("pendigits", "optdigits", "letter"):
        files = [data / f"{name}-{part}.csv" for part in ("train", "test")]
        (points, labels), (queries, truth) = map(table, files)
        scaler = StandardScaler().fit(points)
        np.savetxt(scratch / "x.csv", scaler.transform(points), delimiter=",")
        np.savetxt(scratch / "y.csv", np.unique(labels, return_inverse=True)[1], fmt="%d")
        files_in_out = ("-i", scratch / "x.csv", "-l", scratch / "y.csv", "-o", scratch / "l.csv")
        peer = seconds(partial(run, "mlpack_lmnn", "-k", 3, "-O", "lbfgs", "-n", 100, "-R", 10, *files_in_out), 3)
        # mlpack writes its matrices transposed.
        mapping = np.loadtxt(scratch / "l.csv", delimiter=",")
        voter = KNeighborsClassifier(1).fit(scaler.transform(points) @ mapping, labels)
        peer_accuracy = voter.score(scaler.transform(queries) @ mapping, truth)
        own = seconds(partial(run, "plml", "train", files[0]), 5)
        accuracy = train(files[0], "--test", files[1])["test"]["accuracy"]
        row(f"{name}: the whole process", own, peer, f"{accuracy:.2%} against {peer_accuracy:.2%}")
        row(f"{name}: the same, beside SVC.fit", own, seconds(partial(SVC(C=10).fit, scaler.transform(points), labels)))
        rival(name, "lmnn", files, peer, peer_accuracy)


def python(data: Path, _: Path) -> None:
    for name in ("pendigits", "optdigits", "letter"):
        path = next(data.glob(f"{name}-train.csv*"))
        fit = partial(PLMLClassifier().fit, *table(path))
        pairs = [(seconds(fit), train(path)["seconds"]["train"]) for _ in range(9)]
        own, command = (statistics.median(times) for times in zip(*pairs))
        row(f"{name}: fit in Python, beside the command's training", own, command, f"{own / command:.2f} times as long")


def arrays(_: Path, scratch: Path) -> None:
    random = np.random.default_rng(1)
    labels = random.integers(0, 20, 50_000)
    vectors = 0.15 * random.normal(size=(20, 768))[labels] + random.normal(size=(len(labels), 768))
    np.save(scratch / "X.npy", vectors.astype(np.float32))
    np.save(scratch / "y.npy", labels)
    files = [scratch / "X.npy", "--labels", scratch / "y.npy"]
    # Both start as a new process, and take turns.
    timed = "import sys, timeit, numpy; print(timeit.timeit(lambda: numpy.load(sys.argv[1]).astype(float), number=1))"
    quick = ["--method=euclidean", "--k=1", "--pca=2", "--scale=none"]
    pairs = [(train(*files, *quick)["seconds"]["load"], float(run(sys.executable, "-c", timed, files[0]))) for _ in range(7)]
    own, peer = (statistics.median(times) for times in zip(*pairs))
    whole = train(*files)
    remark = f"{own / peer:.1f} times as long; training takes {whole['seconds']['train']:.1f} s and {whole['mebibytes']:.0f} MiB"
    row("50,000 × 768 from .npy: opening, beside NumPy's load and astype", own, peer, remark)


def rival(name: str, method: str, files: list[Path], peer: float, peer_accuracy: float) -> None:
    own = seconds(partial(run, "plml", "train", files[0], "--method", method), 3)
    accuracy = train(files[0], "--test", files[1], "--method", method)["test"]["accuracy"]
    row(f"{name}: the whole process of {method}", own, peer, f"{accuracy:.2%} against {peer_accuracy:.2%}")


def rivals(data: Path, _: Path) -> None:
    for name in ("optdigits", "pendigits"):
        files = [data / f"{name}-{part}.csv" for part in ("train", "test")]
        (points, labels), (queries, truth) = map(table, files)
        mapping = make_pipeline(StandardScaler(), NeighborhoodComponentsAnalysis(random_state=0))
        peer = seconds(partial(mapping.fit, points, labels))
        voter = KNeighborsClassifier(1).fit(mapping.transform(points), labels)
        rival(name, "nca", files, peer, voter.score(mapping.transform(queries), truth))
    letter = train(data / "letter-train.csv", "--method", "nca")
    print(f"| letter: the whole process of nca | {letter['whole']:.1f} s | | | {letter['mebibytes']:.0f} MiB |")
    drags = json.loads(run("plml-bench", data, "methods"))["methods"]
    for method in ("lda", "nca", "lmnn", "dann"):
        own, plml = (drags[name]["pictures_per_second"] for name in (method, "plml"))
        row(f"lanes: a picture of {method} while dragging noise, beside PLML", 1 / own, 1 / plml, f"{own:.0f} a second")


def embedding(data: Path, scratch: Path) -> None:
    embed = partial(train, "--out", scratch / "places.csv", command="embed")
    for name in ("pendigits", "letter"):
        points = StandardScaler().fit_transform(table(data / f"{name}-train.csv")[0])
        # Without a seed it uses all cores. Its first run compiles it.
        lay_out = partial(UMAP(n_neighbors=15, min_dist=0.5, n_epochs=200, init="pca").fit_transform, points)
        lay_out()
        own = statistics.median(embed(data / f"{name}-train.csv")["seconds"]["embed"] for _ in range(5))
        peer = seconds(lay_out, 3)
        row(f"{name}: the embedding, with its neighbour search", own, peer)
    drags = json.loads(run("plml-bench", data, "embedding"))["embedding"]
    for name, drag in drags.items():
        rate = drag["pictures_per_second"]
        row(f"{name}: a picture of the embedding in a drag, beside letter", 1 / rate, peer, f"{rate:.0f} a second")
    whole = embed(data / "mnist-train.csv.gz", "--scale", "uniform", "--pca", 50)
    print(f"| mnist: the embedding | {whole['seconds']['embed']:.1f} s | | | {whole['mebibytes']:.0f} MiB in all |")


def mnist(data: Path, _: Path) -> None:
    files = [data / f"mnist-{part}.csv.gz" for part in ("train", "test")]
    own = train(files[0], "--test", files[1], "--scale", "uniform", "--pca", 50)
    (points, labels), (queries, truth) = map(table, files)
    components = PCA(50, svd_solver="covariance_eigh").fit(points)
    points, queries = components.transform(points), components.transform(queries)
    scores = []
    peer = seconds(lambda: scores.append(SVC(C=10).fit(points, labels).score(queries, truth)))
    remark = f"{own['test']['accuracy']:.2%} against {scores[0]:.2%}; whole process {own['whole']:.1f} s"
    work = own["seconds"]["train"] + own["seconds"]["predict"]
    row("mnist: PCA, training and prediction", work, peer, f"{remark}, {own['mebibytes']:.0f} MiB")


def skin(data: Path, scratch: Path) -> None:
    header, *lines = gzip.decompress((data / "skin.csv.gz").read_bytes()).decode().splitlines(keepends=True)
    tenth = np.sort(np.random.default_rng(0).permutation(len(lines))[: len(lines) // 10])
    (scratch / "all.csv").write_text(header + "".join(lines))
    (scratch / "tenth.csv").write_text(header + "".join(lines[index] for index in tenth))
    whole, part = train(scratch / "all.csv"), train(scratch / "tenth.csv")
    panning = json.loads(run("plml-bench", data, "panning"))["panning"]
    remark = (
        f"{whole['whole'] / part['whole']:.1f} times as long, {whole['mebibytes']:.0f} MiB; panning gives "
        f"{panning['pictures_per_second']:.0f} pictures a second, longest stall {panning['longest_stall']:.3f} s"
    )
    row("skin, beside a tenth of it", whole["whole"], part["whole"], remark)


def growth(work: str, large: float, small: float, remark: str = "") -> None:
    print(f"| {work} | {large:.3f} s | {small:.3f} s | | {large / small:.1f} times as long. {remark} |", flush=True)


def large(data: Path, scratch: Path) -> None:
    files = {size: scratch / f"lanes-{size}.csv" for size in (20_000, 200_000, 1_000_000)}
    for size, file in files.items():
        file.write_text(run("plml", "generate", "lanes", "--points", size))
    fit = {size: partial(run, "plml", "train", file, "--scale", "uniform") for size, file in files.items()}
    growth("lanes: 200,000 points, beside 20,000", seconds(fit[200_000], 3), seconds(fit[20_000], 9))
    million = train(files[1_000_000], "--scale", "uniform")
    print(f"| lanes: a million points | {million['whole']:.1f} s | | | {million['mebibytes']:.0f} MiB |")
    drags = json.loads(run("plml-bench", data, "large"))["large"]
    few, many = (1 / drags[points]["pictures_per_second"] for points in ("1000", "200000"))
    growth("lanes: a picture in a drag, likewise", many, few, f"Longest stall {drags['200000']['longest_stall']:.3f} s")

    # letter has too few rows, so they are drawn again and blurred by half of its step between values.
    points, labels = table(data / "letter-train.csv")
    random = np.random.default_rng(0)
    for name, count in (("queries", 10_000), ("few", 10_000), ("many", 100_000)):
        drawn = random.integers(len(points), size=count)
        cells = np.column_stack([random.normal(points[drawn], 0.5).round(3).astype(str), labels[drawn]])
        np.savetxt(scratch / f"{name}.csv", cells, fmt="%s", delimiter=",")
    times = []
    for name in ("many", "few"):
        run("plml", "train", scratch / f"{name}.csv", "--model", scratch / "model.plml")
        times.append(seconds(partial(run, "plml", "predict", scratch / "model.plml", scratch / "queries.csv"), 7))
    growth("plml predict on 10,000 rows: from 100,000, beside 10,000", times[0], times[1])


def tuning(data: Path, _: Path) -> None:
    for name in ("pendigits", "optdigits", "letter"):
        words = (data / f"{name}-train.csv", "--test", data / f"{name}-test.csv")
        runs = [train(*words, "--seed", seed, command="tune") for seed in (1, 2, 3)]
        whole = statistics.fmean(one["whole"] for one in runs)
        accuracy = statistics.fmean(one["test"]["accuracy"] for one in runs)
        growth(f"{name}: plml tune, beside plml train", whole, train(*words)["whole"], f"{accuracy:.2%} over three seeds")


def generated(scratch: Path, rows: int = 2000, columns: int = 8, classes: int = 5, levels: int = 0, apart: float = 1) -> Path:
    """Normal clouds, with a category `town` of no use if it has levels."""
    random = np.random.default_rng(0)
    labels = np.arange(rows) % classes
    values = random.normal(size=(rows, columns)) + apart * random.normal(size=(classes, columns))[labels]
    frame = pd.DataFrame(values.round(4)).add_prefix("v")
    if levels:
        frame["town"] = [f"t{level}" for level in random.integers(levels, size=rows)]
    path = scratch / f"{rows}-{columns}-{classes}-{levels}.csv"
    frame.assign(label=[f"c{label}" for label in labels]).to_csv(path, index=False)
    return path


def waits(data: Path, scratch: Path) -> None:
    def plml(*words: object) -> float:
        return seconds(partial(run, "plml", *words), 3)

    wide = generated(scratch, 100, 200, 2, apart=0)
    whole = plml("train", wide, "--scale", "standard", "--rank", "all", "--k", 1, "--vote", "majority")
    for flag, name in (("--screenshot", "a.png"), ("--figure", "a.png"), ("--web", "a.html")):
        own = seconds(partial(run, "plml-explorer", wide, flag, scratch / name), 3)
        growth(f"100 × 200: {flag}, beside one training in all dimensions", own, whole)
    opening = json.loads(run("plml-bench", data, "opening"))["opening"]
    remark = f"Trained after {opening['trained']:.1f} s"
    growth("mnist: from loaded to the first picture, beside loading", opening["first_picture"], opening["loading"], remark)
    own = plml("train", generated(scratch, 5000, levels=500), "--one-hot", "town")
    growth("A category of 500 values, beside none", own, plml("train", generated(scratch, 5000)))
    many, few = (train(generated(scratch, 5000, classes=count), command="compare")["whole"] for count in (1000, 5))
    growth("compare with 1,000 classes, beside 5", many, few)
    out = ("--method", "dann", "--out", scratch / "places.csv")
    many, few = (plml("embed", generated(scratch, rows), *out) for rows in (10_000, 1000))
    growth("DANN's embedding of 10,000 rows, beside 1,000", many, few)


def sweep(_: Path, scratch: Path) -> None:
    """How time and memory grow when one size grows by ten times."""
    tables = {
        "": generated(scratch, 1000, levels=5),
        "rows": generated(scratch, 10_000, levels=5),
        "columns": generated(scratch, 1000, columns=80, levels=5),
        "classes": generated(scratch, 1000, classes=50, levels=5),
        "levels": generated(scratch, 1000, levels=50),
    }
    model, out = scratch / "model.plml", scratch / "out.csv"
    methods = ("euclidean", "global", "clustered", "plml", "lda", "nca", "lmnn", "dann")
    jobs: list[list[object]] = [["train", "--holdout", 0.25, "--method", method] for method in methods]
    jobs += [["info"], ["compare", "--folds", 3], ["tune", "--budget", 4], ["sweep", "--vary", "k1=3"], ["embed", "--out", out]]
    jobs += [["predict"], ["explain", "--row", 1]]
    for command, *flags in jobs:
        costs = {}
        for size, path in [*tables.items(), ("anchors", tables[""])]:
            anchors = ["--anchors", 100 if size == "anchors" else 10]
            if command in ("predict", "explain"):
                run("plml", "train", path, *anchors, "--model", model)
                costs[size] = measured("plml", command, model, path, *flags)[1:]
            else:
                costs[size] = measured("plml", command, path, *flags, *([] if command == "info" else anchors))[1:]
        base = costs.pop("")
        grown = "; ".join(f"{size} {cost[0] / base[0]:.1f} ({cost[1] / base[1]:.1f})" for size, cost in costs.items())
        print(f"| {command} {flags[-1] if command == 'train' else ''} | {base[0]:.3f} s | | | Time (memory): {grown} |", flush=True)


def main() -> None:
    parts: dict[str, Callable[[Path, Path], None]] = {"window": window, "train": training, "rivals": rivals}
    parts |= {"embed": embedding, "mnist": mnist, "skin": skin}
    parts |= {"large": large, "tune": tuning, "python": python, "arrays": arrays, "waits": waits, "sweep": sweep}
    print(f"{len(os.sched_getaffinity(0))} cores\n\n| Work | PLML | Peer | Times faster | |\n" + "| --- " * 5 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[2:] or parts:
            parts[name](Path(sys.argv[1]), Path(scratch))


if __name__ == "__main__":
    main()
