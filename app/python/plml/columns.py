"""Hands arrays and data frames to the engine's importer, with what their types declare."""

import inspect
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils import check_array

from ._core import PLMLError, require_room

# The parameter was renamed in scikit-learn 1.6.
FINITE = "ensure_all_finite" if "ensure_all_finite" in inspect.signature(check_array).parameters else "force_all_finite"


class Column(NamedTuple):
    name: str
    kind: str
    # The values or, if it has levels, positions in them and −1 for a gap.
    numbers: NDArray[np.float64]
    levels: Sequence[str] = ()


def is_frame(X: Any) -> bool:
    return isinstance(X, pd.DataFrame) or hasattr(X, "get_columns")


def as_pandas(series: Any) -> Any:
    """Of a polars series. Its own `to_pandas` needs pyarrow."""
    kind = type(series.dtype).__name__
    if kind in ("Categorical", "Enum"):
        grades = series.dtype.categories.to_list() if kind == "Enum" else None
        return pd.Series(pd.Categorical(series.to_list(), grades, ordered=kind == "Enum"))
    if kind in ("Date", "Datetime", "Time"):
        return pd.Series(np.zeros(len(series), "datetime64[s]"))
    return pd.Series(series.to_list() if kind == "Array" else series.to_numpy())


def column_of(name: str, cells: Any) -> Column:
    series = as_pandas(cells) if hasattr(cells, "is_null") else pd.Series(cells)
    if isinstance(series.dtype, pd.CategoricalDtype):
        levels = [str(level) for level in series.cat.categories]
        return Column(name, "grades" if series.cat.ordered else "category", series.cat.codes.to_numpy(float), levels)
    held = pd.api.types.infer_dtype(series, skipna=True)
    if held == "boolean":
        return Column(name, "category", series.astype("boolean").to_numpy(float, na_value=-1), ["False", "True"])
    if held in ("datetime64", "datetime", "date", "time", "period"):
        return Column(name, "date", np.full(len(series), -1.0))
    if held in ("timedelta64", "timedelta"):
        series = pd.to_timedelta(series).dt.total_seconds()
    if series.dtype.kind in "iuf":
        return Column(name, "number", series.to_numpy(float, na_value=np.nan))
    if held == "mixed" and isinstance(series.dropna().iloc[0], (list, tuple, np.ndarray)):
        return Column(name, "feature", vectors_in(name, series))
    codes, texts = pd.factorize(series if held == "string" else series.map(str, na_action="ignore"))
    return Column(name, "text", codes.astype(float), list(texts))


def vectors_in(name: str, series: Any) -> NDArray[np.float64]:
    try:
        present = np.stack(series.dropna().to_list()).astype(float)
        vectors = np.full((len(series), present.shape[1]), np.nan)
        vectors[series.notna().to_numpy()] = present
    except (ValueError, TypeError, IndexError) as error:
        raise PLMLError(f"The lists in {name!r} must hold numbers, and be of one length.") from error
    return vectors


def columns_of(X: Any, least_rows: int = 1) -> list[Column]:
    """An array is one column with many numbers in each row, all of which are features."""
    if not is_frame(X):
        X = check_array(X, accept_sparse="csr", dtype=np.float64, ensure_min_samples=least_rows, **{FINITE: "allow-nan"})
        if sparse.issparse(X):
            require_room(*X.shape)
            X = X.toarray()
        return [Column("", "feature", X)]
    if 0 in X.shape:
        raise PLMLError(f"The data frame is empty: its shape is {X.shape}.")
    all_series = X.get_columns() if hasattr(X, "get_columns") else [series for _, series in X.items()]
    if any(isinstance(name, str) for name in X.columns):
        return [column_of(str(name) or f"column {j + 1}", series) for j, (name, series) in enumerate(zip(X.columns, all_series))]
    # As in scikit-learn, a frame without names counts as an array.
    columns = [column_of("", series) for series in all_series]
    return [column._replace(kind="feature") if column.kind == "number" else column for column in columns]


def label_name(y: Any, columns: list[Column]) -> str:
    name = str(getattr(y, "name", None) or "").strip() or "label"
    while any(name == column.name.strip() for column in columns):
        name += "_"
    return name
