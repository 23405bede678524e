"""The command's analyses, as data frames."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from ._core import Model, PLMLError, Project
from .classifier import PLMLClassifier
from .columns import column_of, columns_of, is_frame, label_name
from .projects import Watch, classes_of, options_of, parameters_of, project_of, warn_of, watching, weigh_classes


def open_project(X: Any, y: Any, parameters: Mapping[str, Any], watch: Watch, with_split: bool = False) -> Project:
    """Of a fitted model, of rows with their classes, or of a frame. For a frame, `y` may name a column."""
    if isinstance(X, PLMLClassifier):
        check_is_fitted(X)
        project = X._model.project().changed(options_of(parameters))
        weigh_classes(project, parameters.get("class_weight"))
        return project
    columns = columns_of(X)
    if y is None and not is_frame(X):
        raise PLMLError("An array needs its classes, as the second argument.")
    if y is not None and not isinstance(y, str):
        if len(y) != len(columns[0].numbers):
            raise PLMLError(f"There are {len(columns[0].numbers)} rows but {len(y)} labels.")
        columns.append(column_of(label_name(y, columns), y if np.ndim(y) == 1 else np.ravel(y)))
        y = columns[-1].name
    project = project_of(columns, {"label": y, **parameters}, watch, with_split)
    warn_of(project.warnings(), depth=4)
    return project


def compare(
    X: Any,
    y: Any = None,
    *,
    methods: str | Sequence[str] | None = None,
    folds: int | None = None,
    repeats: int | None = None,
    tune: bool = False,
    budget: int | None = None,
    n_jobs: int | None = None,
    verbose: bool = False,
    **parameters: Any,
) -> pd.DataFrame:
    """Cross-validates PLML beside other methods, as `plml compare` does, and gives a row for each.

    The last rows are yardsticks, which have no rank: a random forest, a logistic regression and the commonest class.

    X and y are as for `explore`, and other keywords are the classifier's parameters. `plml_gain` is PLML's score less that
    method's, with its interval from `low` to `high`. `attrs["verdict"]` has the answer in words.
    """
    request = {"methods": methods, "folds": folds, "repeats": repeats, "tune": tune, "budget": budget}
    with watching(n_jobs, verbose) as watch:
        result = json.loads(open_project(X, y, parameters, watch).compare(options_of(request), watch))
    warn_of(result.pop("warnings"))
    table = pd.DataFrame(result.pop("methods")).set_index("method")
    table.attrs = result
    return table


def tune(
    X: Any, y: Any = None, *, budget: int | None = None, n_jobs: int | None = None, verbose: bool = False, **parameters: Any
) -> pd.DataFrame:
    """Searches for good settings, as `plml tune` does, and gives a row for each trial, the best first.

    X and y are as for `explore`, and other keywords are the classifier's parameters to start from. `inner_score` flatters,
    since the best was picked by it, and is NaN for a trial that was given up early. In `attrs`, `best_params` is for
    `PLMLClassifier`, and `accuracy_before` and `accuracy_after` are from rows that the search never saw.
    """
    with watching(n_jobs, verbose) as watch:
        project = open_project(X, y, parameters, watch)
        result = json.loads(project.tune(options_of({"budget": budget}), watch))
    warn_of(result.pop("warnings"))
    classes, trials = classes_of(project), result.pop("trials")
    table = pd.DataFrame([parameters_of(trial["settings"], classes) for trial in trials]).rename_axis("trial")
    table = table.loc[:, table.astype(str).nunique() > 1]
    table.insert(0, "inner_score", np.array([trial["score"] for trial in trials], dtype=float))
    table = table.sort_values("inner_score", ascending=False, kind="stable")
    table.attrs = {"best_params": parameters_of(result.pop("best"), classes)} | result
    return table


def explain(model: PLMLClassifier, X: Any) -> pd.DataFrame:
    """Says why each row of X gets its class, as `plml explain` does, with a row for each of its nearest training rows.

    `row` and `neighbour` are positions in X and in the training rows. Each `part_COLUMN` is that column's part of the squared
    distance. The parts add up exactly, and one can be negative.
    """
    cells = model._ask(Model.explain, X)
    row, predicted, _, neighbour, label = cells[:, :5].astype(np.intp).T
    columns = dict.fromkeys(feature["column"] for feature in json.loads(model._model.project().schema())["features"])
    return pd.DataFrame(
        {
            "row": row,
            "predicted": model._labels[predicted],
            "probability": cells[:, 2],
            "neighbour": neighbour,
            "label": model._labels[label],
            "distance": cells[:, 5],
            "votes": cells[:, 6] > 0,
        }
        | {f"part_{name}": parts for name, parts in zip(columns, cells[:, 7:].T)}
    )
