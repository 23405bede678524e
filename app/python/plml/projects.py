"""Between Python's parameters and the engine's options."""

import json
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from numbers import Integral
from typing import Any

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import NDArray

from ._core import PLMLError, Project, Table
from .columns import Column

Watch = tuple[int, Callable[[str, float], None] | None]

# Where scikit-learn has a word of its own, or has taken ours.
OPTION_OF = {"random_state": "seed", "scoring": "score"}
NAMING_COLUMNS = ("features", "include", "ignore", "one_hot", "id", "group", "label")


class PLMLWarning(UserWarning):
    """The work went on, but something about the data or the settings deserves a look."""


def warn_of(messages: Iterable[str], depth: int = 3) -> None:
    for message in messages:
        warnings.warn(message, PLMLWarning, stacklevel=depth)


@contextmanager
def watching(n_jobs: int | None = None, verbose: bool = False) -> Iterator[Watch]:
    """Gives what the engine needs to limit its threads, and to keep a line of progress on standard error."""
    shown, shown_at = "", 0.0

    def show(activity: str, fraction: float) -> None:
        nonlocal shown, shown_at
        if activity and time.monotonic() > shown_at + 0.2:
            shown, shown_at = f"{activity}: {fraction:.0%}".ljust(len(shown)), time.monotonic()
            print("\r" + shown, end="", file=sys.stderr, flush=True)

    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise PLMLError(f"n_jobs must be None or a whole number other than 0, not {n_jobs!r}.")
    threads = 0 if n_jobs in (None, -1) else effective_n_jobs(n_jobs)
    try:
        yield int(threads), show if verbose else None
    finally:
        if shown:
            print("\r" + " " * len(shown) + "\r", end="", file=sys.stderr, flush=True)


def text_of(name: str, value: Any) -> str:
    if name == "random_state" and isinstance(value, np.random.RandomState):
        return str(value.randint(2**31 - 1))
    if name == "random_state" and isinstance(value, Integral) and int(value) >= 0:
        return str(int(value) % 2**31)
    # The engine numbers columns from 1.
    return str(int(value) + 1) if name in NAMING_COLUMNS and isinstance(value, Integral) else str(value)


def options_of(parameters: Mapping[str, Any]) -> list[tuple[str, str]]:
    """A dictionary of class weights is no option, and is left to `weigh_classes`."""
    options = []
    for name, value in parameters.items():
        if value is None or (name == "class_weight" and isinstance(value, Mapping)):
            continue
        texts = [text_of(name, item) for item in (value if np.ndim(value) > 0 or isinstance(value, set) else [value])]
        options += [(OPTION_OF.get(name, name), text) for text in ([",".join(texts)] if name == "layers" else texts)]
    return options


def labels_named(names: list[str]) -> NDArray[Any]:
    """As truth values or as numbers, if all are written so."""
    if {name.lower() for name in names} == {"false", "true"} and len(names) == 2:
        return np.array([name.lower() == "true" for name in names])
    for kind in (int, float):
        try:
            if all(str(kind(name)) == name for name in names):
                return np.array([kind(name) for name in names])
        except ValueError:
            continue
    return np.array(names)


def classes_of(project: Project) -> list[str]:
    return list(json.loads(project.schema())["classes"])


def weigh_classes(project: Project, weights: Any) -> None:
    if not isinstance(weights, Mapping):
        return
    names = classes_of(project)
    given = [weights.get(name, weights.get(label)) for name, label in zip(names, labels_named(names).tolist())]
    # A fold may lack a class, but then it has a weight for all the others.
    if None in given and len(given) - given.count(None) < len(weights):
        raise PLMLError(f"class_weight names {list(weights)}, but the classes are {names}.")
    values = [1.0 if weight is None else float(weight) for weight in given]
    if not all(0 <= value <= 1e30 for value in values):
        raise PLMLError("A class's weight must be a number that is not negative.")
    project.weigh_classes(values)


def parameters_of(settings: Mapping[str, Any], classes: list[str]) -> dict[str, Any]:
    """The estimator's parameters, from settings as a project's JSON has them."""
    name_of = {option: name for name, option in OPTION_OF.items()}
    parameters = {name_of.get(key, key): value for key, value in settings.items() if key != "by_hand"}
    if parameters["class_weight"] == "none":
        parameters["class_weight"] = None
    if weights := parameters.pop("own_class_weights", None):
        parameters["class_weight"] = dict(zip(labels_named(classes).tolist(), weights))
    return parameters


def project_of(columns: list[Column], parameters: Mapping[str, Any], watch: Watch, with_split: bool = False) -> Project:
    project = Project(Table(len(columns[0].numbers), columns), "From Python", options_of(parameters), with_split, watch)
    weigh_classes(project, parameters.get("class_weight"))
    return project
