"""Opens the window from Python."""

import csv
import io
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from ._core import PLMLError
from .classifier import PLMLClassifier

HOW_TO_INSTALL = (
    "explore needs the program plml-explorer on the PATH. In a clone of the project, scripts/run builds it into "
    "build/bin, and scripts/package makes a .deb and an archive that needs no installing."
)


def table_of(X: Any, y: Any) -> tuple[bytes, str | None]:
    """As CSV, with the name of the label's column if it is known."""
    is_frame = hasattr(X, "iloc")
    cells = np.asarray(X.astype(object).where(X.notna(), "") if is_frame else X, dtype=object)
    if cells.ndim != 2:
        raise PLMLError("X must have two dimensions: a row for each point, and a column for each feature.")
    names = [str(name) for name in X.columns] if is_frame else [f"column {j + 1}" for j in range(cells.shape[1])]
    label = y if isinstance(y, str) else None
    if y is None and not is_frame:
        raise PLMLError("An array needs its classes: explore(X, y).")
    if y is not None and label is None:
        if len(y) != len(cells):
            raise PLMLError(f"There are {len(cells)} rows but {len(y)} labels.")
        label = str(getattr(y, "name", None) or "label")
        while label in names:
            label += "_"
        names.append(label)
        cells = np.column_stack([cells, np.asarray(y, dtype=object)])
    text = io.StringIO()
    csv.writer(text).writerows([names, *cells])
    return text.getvalue().encode(), label


def explore(X: Any, y: Any = None, *, wait: bool = False, **flags: Any) -> "subprocess.Popen[bytes]":
    """Opens the window on a fitted model, on rows with their classes, or on a data frame.

    For a frame, `y` may name the column of classes, which is otherwise guessed. Other keywords are the program's flags,
    as in `anchors=40` or `figure="map.pdf"`. With `wait`, it returns when the program has ended.
    """
    # The second place is for the package in the build folder.
    program = shutil.which("plml-explorer") or shutil.which("plml-explorer", path=Path(__file__).parents[2] / "bin")
    if program is None:
        raise FileNotFoundError(HOW_TO_INSTALL)
    if isinstance(X, PLMLClassifier):
        check_is_fitted(X)
        content = X._model.to_bytes()
    else:
        content, label = table_of(X, y)
        flags = {"separator": "comma", "header": "yes"} | ({"label": label} if label else {}) | flags
    words = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
    process = subprocess.Popen([program, "-", *words], stdin=subprocess.PIPE)
    assert process.stdin is not None
    with suppress(BrokenPipeError), process.stdin:
        process.stdin.write(content)
    # A bad flag or a missing display ends the program at once.
    with suppress(subprocess.TimeoutExpired):
        if process.wait(None if wait else 0.5) != 0:
            raise PLMLError(f"plml-explorer ended with code {process.returncode}, and has printed why.")
    return process
