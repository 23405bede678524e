"""Reproduces `plml predict` from `plml train --export`. Arguments: EXPORT_DIR DATA.csv"""

import csv
import sys

import numpy as np

MISSING = ("", "NA", "N/A", "?", "null")

folder, data_file = sys.argv[1:3]
with open(f"{folder}/settings.csv") as file:
    settings = dict(csv.reader(file))
needed = {"method": "plml", "vote": "soft", "query-weights": "smooth", "class-weight": "none", "threshold": "off"}
if settings["scale"] == "unit" or any(settings[name] != value for name, value in needed.items()):
    sys.exit(f"This example needs a scaling other than unit, and {needed}.")
k, floor = int(settings["k"]), float(settings["floor"])

tables = {
    name: np.loadtxt(f"{folder}/{name}.csv", str, delimiter=",", skiprows=1, ndmin=2, comments=None, quotechar='"')
    for name in ("space", "points", "rows", "weights", "metrics")
}
space, W = tables["space"][:, 1:].astype(float), tables["weights"].astype(float)
X, labels, counts = tables["points"][:, :-1].astype(float), tables["points"][:, -1], tables["rows"][:, 1].astype(int)
d = X.shape[1]
M = tables["metrics"].astype(float).reshape(-1, d, d)
M += (max(floor, 1e-6) * np.trace(M, axis1=1, axis2=2).mean() / d or 1) * np.eye(d)

with open(data_file, newline="", encoding="utf-8-sig") as file:
    records = list(csv.DictReader(file))


def feature(name: str) -> list[float]:
    """A column by its name, or for COLUMN=VALUE, whether that column has that value."""
    column, _, level = (name, "", "") if name in records[0] else name.partition("=")
    if column not in records[0]:
        sys.exit(f"{data_file} has no column {column!r}.")
    cells = [record[column].strip() for record in records]
    return [np.nan if cell in MISSING else float(cell == level if level else cell) for cell in cells]


values = np.array([feature(name) for name in tables["space"][:, 0]]).T
fill, centre, middle, width = space[:, [0, 1, -2, -1]].T
values = np.where(np.isnan(values), fill, values)
bent = middle + width * np.arcsinh((values - middle) / np.where(width > 0, width, 1))
queries = (np.where(width > 0, bent, values) - centre) @ space[:, 2:-2]

print("row,predicted")
for row, query in enumerate(queries, 1):
    delta = X - query
    near = np.argsort((delta**2).sum(1), kind="stable")[:7]
    r = np.linalg.norm(delta[near], axis=1)
    share = ((r[-1] - r) / (r[-1] * r)) ** 2 if 0 < r[0] < r[-1] else np.eye(len(r))[0]
    metric = np.tensordot(share @ W[near] / share.sum(), M, 1)
    q = (delta @ metric * delta).sum(1)
    voters = np.argsort(q, kind="stable")[: min(4 * k + 8, max(64, 2 * k + 1))]
    q = q[voters] - q.min()
    s = np.repeat(q, counts[voters])[: 2 * k + 1].mean()
    votes = counts[voters] * (np.exp(-2 * q / s) if s > 0 else q == 0)
    print(f"{row},{max(np.unique(labels), key=lambda label: votes[labels[voters] == label].sum())}")
