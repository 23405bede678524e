"""The scikit-learn estimator."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils import validation
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets

from ._core import Matrix, Model, PLMLError, Project, Table
from .columns import Column, columns_of, is_frame, label_name
from .projects import classes_of, labels_named, parameters_of, project_of, warn_of, watching

Floats = NDArray[np.float64]
Names = str | int | Sequence[str | int]

ONE_METRIC = ("euclidean", "global", "lda", "nca", "lmnn")
OWN_PARAMETERS = ("n_components", "n_jobs", "verbose")


def checked_labels(y: Any) -> NDArray[Any]:
    if y is None:
        raise PLMLError("PLMLClassifier requires y to be passed, but the target y is None.")
    labels: NDArray[Any] = validation.column_or_1d(np.asarray(y), warn=True)
    if gaps := pd.isna(labels).sum():
        raise PLMLError(f"Input y contains NaN: {gaps} of the rows have no label. Leave them out.")
    if labels.dtype == object and isinstance(y, pd.Series):
        labels = pd.Series(labels).infer_objects().to_numpy()
    check_classification_targets(labels)
    return labels


class PLMLClassifier(ClassifierMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Nearest neighbours under a learned metric.

    X may be an array, a sparse matrix, or a data frame of pandas or polars, whose columns are read as a file's are. NaN is
    a missing value. A parameter that is None has the default that `plml train` takes for the table.

    Parameters
    ----------
    method : "plml", "euclidean", "global", "clustered", "lda", "nca", "lmnn" or "dann"
        "plml" learns a metric that changes smoothly from place to place.
    scale : "auto", "standard", "uniform", "cosine", "unit" or "none"
        How the columns are scaled.
    pca : int, float or "off"
        Trains on so many principal components or, below 1, on this share of the variance.
    anchors : int
        The number of basis metrics.
    graph_k, lambda1, lambda2, query_weights
        How the anchors' weights are found: the graph's neighbours, the locality and the smoothness.
    k1, k2, alpha1_factor, alpha1, alpha2, passes, rank, floor
        How the metrics are found: the targets, the impostors, the regularisation and the pull.
    k : int or "auto"
        How many neighbours vote.
    vote : "soft", "majority" or "distance"
    class_weight : "balanced" or dict
        Multiplies the votes for each class.
    threshold : float
        For two classes, the probability from which a row is given the rarer one.
    scoring : "accuracy", "balanced" or "auc"
        What the automatic choices aim at.
    tol, max_iterations
        When the solvers stop.
    features, include, ignore, one_hot, id : names or positions of columns
        The only ones to use; further ones; those to leave out; those that are categories; those that name the rows.
    group : name or position of a column
        Rows that agree in it stay together in the inner folds.
    categories : "use" or "leave"
        Whether columns of text with few values are features.
    missing_values, not_missing, keep_case
        Numbers that stand for no value; values that only look so; whether texts that differ in case differ.
    n_components : int
        How many columns `transform` gives. The classifier uses all.
    random_state : int or RandomState
        None is the seed 1, so every fit is repeatable.
    n_jobs : int
        At most so many threads. None and -1 use all cores. No result depends on it.
    verbose : bool
        Whether long work shows its progress.

    Attributes
    ----------
    classes_, n_features_in_, feature_names_in_
        As in every classifier.
    features_
        The names of what the model learns from. A category has a feature for each of its values.
    anchors_, basis_metrics_
        The anchors and their metrics, along those features and in the data's units.
    notes_
        What was guessed in reading the table.
    """

    def __init__(
        self,
        method: str = "plml",
        *,
        scale: str | None = None,
        pca: float | str | None = None,
        anchors: int | None = None,
        graph_k: int | None = None,
        lambda1: float | None = None,
        lambda2: float | None = None,
        k1: int | None = None,
        k2: int | None = None,
        alpha1_factor: float | None = None,
        alpha1: float | str | None = None,
        alpha2: float | None = None,
        passes: int | None = None,
        rank: int | str | None = None,
        k: int | str | None = None,
        vote: str | None = None,
        class_weight: str | Mapping[Any, float] | None = None,
        threshold: float | str | None = None,
        scoring: str | None = None,
        floor: float | None = None,
        query_weights: str | None = None,
        tol: float | str | None = None,
        max_iterations: int | None = None,
        features: Names | None = None,
        include: Names | None = None,
        ignore: Names | None = None,
        one_hot: Names | None = None,
        id: Names | None = None,
        group: str | int | None = None,
        categories: str | None = None,
        missing_values: float | str | Sequence[float | str] | None = None,
        not_missing: float | str | Sequence[float | str] | None = None,
        keep_case: bool | None = None,
        n_components: int | None = None,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.method = method
        self.scale = scale
        self.pca = pca
        self.anchors = anchors
        self.graph_k = graph_k
        self.lambda1 = lambda1
        self.lambda2 = lambda2
        self.k1 = k1
        self.k2 = k2
        self.alpha1_factor = alpha1_factor
        self.alpha1 = alpha1
        self.alpha2 = alpha2
        self.passes = passes
        self.rank = rank
        self.k = k
        self.vote = vote
        self.class_weight = class_weight
        self.threshold = threshold
        self.scoring = scoring
        self.floor = floor
        self.query_weights = query_weights
        self.tol = tol
        self.max_iterations = max_iterations
        self.features = features
        self.include = include
        self.ignore = ignore
        self.one_hot = one_hot
        self.id = id
        self.group = group
        self.categories = categories
        self.missing_values = missing_values
        self.not_missing = not_missing
        self.keep_case = keep_case
        self.n_components = n_components
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any, y: Any) -> PLMLClassifier:
        """Learns the metrics. What deserves a look in the data is a `PLMLWarning`."""
        self.__dict__.pop("_model", None)
        columns = columns_of(X, least_rows=2)
        labels = checked_labels(y)
        validation.check_consistent_length(columns[0].numbers, labels)
        self._check_columns(X, columns, reset=True)
        classes, codes = np.unique(labels, return_inverse=True)
        names = [str(label) for label in classes]
        columns.append(Column(label_name(y, columns), "category", codes.astype(float), names))
        parameters = {name: value for name, value in self.get_params().items() if name not in OWN_PARAMETERS}
        with watching(self.n_jobs, self.verbose) as watch:
            project = project_of(columns, parameters | {"label": columns[-1].name}, watch)
            model = Model(project, watch)
        self._adopt(model, classes[[names.index(name) for name in classes_of(project)]], from_file=False)
        warn_of(model.warnings())
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """Each row's class."""
        positions = self._ask(Model.predict, X)
        return self._labels[positions[:, 0].astype(np.intp)]

    def predict_proba(self, X: Any) -> Floats:
        """A column for each of `classes_`."""
        return self._ask(Model.probabilities, X)[:, np.argsort(self._labels)]

    def kneighbors(self, X: Any = None, n_neighbors: int = 5, return_distance: bool = True) -> Any:
        """The distances to the nearest training rows under each row's own metric, and those rows' positions.

        Without X, it is for the training rows, each without itself.
        """
        validation.check_is_fitted(self)
        rows = self._model.own_rows() if X is None else self._rows(X)
        if X is None and not 0 < n_neighbors < (count := self._model.project().rows()):
            raise PLMLError(f"The number of neighbours must be from 1 to {count - 1}, not {n_neighbors}.")
        with watching(self.n_jobs, self.verbose) as watch:
            distances, found = map(np.asarray, self._model.neighbours(rows, n_neighbors + (X is None), watch))
        nearest = found.reshape(distances.shape).astype(np.intp)
        if X is None:
            others = nearest != np.arange(len(nearest))[:, None]
            # Among many copies of itself, a row may not be listed.
            others[others.all(axis=1), -1] = False
            distances, nearest = (table[others].reshape(-1, n_neighbors) for table in (distances, nearest))
        return (distances, nearest) if return_distance else nearest

    def kneighbors_graph(self, X: Any = None, n_neighbors: int = 5, mode: str = "connectivity") -> csr_matrix:
        """`kneighbors` as a sparse matrix with a column for each training row: of 1s, or with `mode="distance"` of distances."""
        if mode not in ("connectivity", "distance"):
            raise PLMLError(f'mode must be "connectivity" or "distance", not {mode!r}.')
        distances, nearest = self.kneighbors(X, n_neighbors)
        values = distances.ravel() if mode == "distance" else np.ones(nearest.size)
        starts = np.arange(0, nearest.size + 1, n_neighbors)
        return csr_matrix((values, nearest.ravel(), starts), shape=(len(nearest), self._model.project().rows()))

    def transform(self, X: Any) -> Floats:
        """The rows in a space where the learned distance is the Euclidean one. The first axes have the most variance."""
        points = self._ask(Model.points, X)
        if self._map is None:
            raise PLMLError("The model was fitted with a method that has several metrics. Fit it again.")
        return np.asarray(points @ self._map)

    def fit_transform(self, X: Any, y: Any) -> Floats:
        """`fit`, and then `transform`."""
        return self.fit(X, y).transform(X)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[Any]:
        """The names of the columns that `transform` gives."""
        validation.check_is_fitted(self)
        return np.array([f"plmlclassifier{j}" for j in range(0 if self._map is None else self._map.shape[1])], dtype=object)

    def metric_at(self, X: Any) -> Floats:
        """For each row, the matrix M in the data's units: a small step s along `features_` has the squared length s @ M @ s."""
        return self._ask(Model.metrics_at, X).reshape(-1, len(self.features_), len(self.features_))

    def weights_at(self, X: Any) -> Floats:
        """For each row, the share of each anchor in its metric."""
        return self._ask(Model.weights_at, X)

    def embed(self, X: Any, dimensions: int = 2) -> Floats:
        """Places on the window's embedding. Only which rows lie together means something."""
        return self._ask(Model.embed, X, dimensions)

    @property
    def basis_metrics_(self) -> Floats:
        """Each anchor's metric in the data's units. It is worked out on demand, since wide data makes it large."""
        validation.check_is_fitted(self)
        try:
            return np.asarray(self._model.basis_metrics()).reshape(-1, len(self.features_), len(self.features_))
        except PLMLError as error:
            raise AttributeError(str(error)) from error

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a project, with the training rows, which the window and `plml predict` open."""
        validation.check_is_fitted(self)
        self._model.project().save(os.fsencode(path))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> PLMLClassifier:
        """Opens any project. Classes that are all written as numbers, or as truth values, come back as such."""
        project = Project.load(os.fsencode(path))
        schema, given = json.loads(project.schema()), project.column_options()
        loaded = cls(**parameters_of(json.loads(project.settings()), schema["classes"]))
        lists = ("features", "include", "ignore", "one_hot", "id", "missing_values", "not_missing")
        loaded.set_params(**{name: given[name] for name in lists if given[name]})
        loaded.set_params(**{name: given[name][0] or True for name in ("group", "categories", "keep_case") if given[name]})
        used = list(dict.fromkeys(feature["column"] for feature in schema["features"]))
        if schema["has_header"]:
            loaded.feature_names_in_ = np.array(used, dtype=object)
        loaded.n_features_in_ = len(used)
        loaded._adopt(Model(project, (0, None)), labels_named(schema["classes"]), from_file=True)
        return loaded

    def _adopt(self, model: Model, labels: NDArray[Any], from_file: bool) -> None:
        project = model.project()
        self._map = np.asarray(model.linear_map())[:, : self.n_components] if self._has_one_metric() else None
        if self._map is not None and self.n_components is not None and not 0 < self.n_components <= self._map.shape[1]:
            raise PLMLError(f"n_components must be from 1 to {len(self._map)}, not {self.n_components}.")
        self._model = model
        # In the model's own order, which is not always the sorted one.
        self._labels = labels
        self._from_file = from_file
        self.classes_ = np.sort(labels)
        self.features_ = np.array(
            [
                feature["column"] + ("" if feature["level"] is None else "=" + feature["level"])
                for feature in json.loads(project.schema())["features"]
            ],
            dtype=object,
        )
        self.anchors_ = np.asarray(model.anchors())
        self.notes_ = project.notes()

    def _check_columns(self, X: Any, columns: list[Column], reset: bool) -> None:
        X = X if is_frame(X) else columns[0].numbers
        if hasattr(validation, "validate_data"):
            validation.validate_data(self, X, reset=reset, skip_check_array=True)
        else:
            # Before scikit-learn 1.6.
            self._check_feature_names(X, reset=reset)
            self._check_n_features(X, reset=reset)

    def _rows(self, X: Any) -> Matrix:
        validation.check_is_fitted(self)
        columns = columns_of(X)
        # A project may be of a file with other columns too, and finds its own as `plml predict` does.
        if not self._from_file:
            self._check_columns(X, columns, reset=False)
        with watching(self.n_jobs, self.verbose) as watch:
            rows, warnings = self._model.read(Table(len(columns[0].numbers), columns), watch)
        warn_of(warnings, depth=5)
        return rows

    def _ask(self, query: Callable[..., Matrix], X: Any, *more: Any) -> Floats:
        rows = self._rows(X)
        with watching(self.n_jobs, self.verbose) as watch:
            return np.array(query(self._model, rows, *more, watch))

    def _has_one_metric(self) -> bool:
        return isinstance(self.method, str) and self.method.lower() in ONE_METRIC

    def __sklearn_is_fitted__(self) -> bool:
        return "_model" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        if not self._has_one_metric():
            tags.transformer_tags = None
        return tags

    def _more_tags(self) -> dict[str, Any]:
        """The same, before scikit-learn 1.6."""
        return {"allow_nan": True}


# Only now, since scikit-learn wraps these as the class is made, for `set_output`.
for method_name in ("transform", "fit_transform", "get_feature_names_out"):
    setattr(PLMLClassifier, method_name, available_if(PLMLClassifier._has_one_metric)(vars(PLMLClassifier)[method_name]))
