"""Turns a data frame's columns of text into one feature for each level, as the window does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import PLMLError

# By the column's position.
Levels = dict[int, list[str]]

MOST_LEVELS = 100


def find_levels(X: Any) -> Levels:
    levels = {}
    for position, dtype in enumerate(X.dtypes if hasattr(X, "iloc") and X.ndim == 2 else []):
        if dtype.kind not in "OU":
            continue
        cells = X.iloc[:, position].dropna()
        # A column of objects may still hold only numbers.
        if dtype.name != "category" and not any(isinstance(cell, str) for cell in cells):
            continue
        levels[position] = sorted({str(cell) for cell in cells})
        if not 0 < len(levels[position]) <= MOST_LEVELS:
            raise PLMLError(
                f"The column {X.columns[position]!r} has {len(levels[position])} different texts, and a category "
                f"may have 1 to {MOST_LEVELS}. Drop it, or convert it to numbers."
            )
    return levels


def numbered(X: Any, levels: Levels) -> Any:
    """The frame with each level's position in its place. A new level is -1, and a missing one NaN."""
    if not levels:
        return X
    if not hasattr(X, "iloc"):
        raise PLMLError("The model has categories, so it needs a data frame.")
    X = X.copy(deep=False)
    for position, known in levels.items():
        if position < X.shape[1]:
            cells = X.iloc[:, position]
            code = {level: number for number, level in enumerate(known)}
            X.isetitem(position, np.where(cells.isna(), np.nan, [code.get(str(cell), -1) for cell in cells]))
    return X


def one_hot(rows: NDArray[np.float64], levels: Levels) -> NDArray[np.float64]:
    if not levels:
        return rows
    columns = [rows[:, [position]] for position in range(rows.shape[1])]
    for position, known in levels.items():
        codes = columns[position]
        columns[position] = np.where(np.isnan(codes), np.nan, codes == np.arange(len(known)))
    return np.hstack(columns)
