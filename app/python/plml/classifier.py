"""The scikit-learn estimator."""

from __future__ import annotations

import os
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import validation
from sklearn.utils.multiclass import check_classification_targets

from ._core import PLMLError, Predictor
from .categories import Levels, find_levels, numbered, one_hot

Floats = NDArray[np.float64]

CHECKS_THAT_DO_NOT_APPLY = {
    "check_class_weight_classifiers": 'class_weight is None or "balanced", as in a project, and no dictionary.',
}


class PLMLWarning(UserWarning):
    """Training went on, but something about the data or the settings deserves a look."""


def validated(model: PLMLClassifier, *data: Any, **rules: Any) -> Any:
    if hasattr(validation, "validate_data"):
        return validation.validate_data(model, *data, dtype=np.float64, ensure_all_finite="allow-nan", **rules)
    # Before scikit-learn 1.6.
    return model._validate_data(*data, dtype=np.float64, force_all_finite="allow-nan", **rules)


def value_of(text: str) -> Any:
    """The number that is written just so, or else the text."""
    for kind in (int, float):
        try:
            if str(kind(text)) == text:
                return kind(text)
        except ValueError:
            continue
    return text


class PLMLClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Nearest neighbours under a learned metric.

    `method` is "plml", "euclidean", "global", "clustered", "lda", "nca", "lmnn" or "dann". The other parameters are the
    flags of `plml train`, and None is the command's default for that table. Only `--score` has another name, `scoring`,
    because `score` is a method of every classifier. NaN is a missing value, and a data frame's columns of text are
    categories.
    """

    def __init__(
        self,
        method: str = "plml",
        *,
        scale: str | None = None,
        pca: float | str | None = None,
        seed: int | None = None,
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
        k: int | str | None = None,
        vote: str | None = None,
        class_weight: str | None = None,
        threshold: float | str | None = None,
        scoring: str | None = None,
        floor: float | None = None,
        query_weights: str | None = None,
        tol: float | str | None = None,
        max_iterations: int | None = None,
        threads: int | None = None,
    ) -> None:
        self.method = method
        self.scale = scale
        self.pca = pca
        self.seed = seed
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
        self.k = k
        self.vote = vote
        self.class_weight = class_weight
        self.threshold = threshold
        self.scoring = scoring
        self.floor = floor
        self.query_weights = query_weights
        self.tol = tol
        self.max_iterations = max_iterations
        self.threads = threads

    def fit(self, X: ArrayLike, y: ArrayLike) -> PLMLClassifier:
        self.__dict__.pop("_model", None)
        levels = find_levels(X)
        rows, y = validated(self, numbered(X, levels), y, ensure_min_samples=2)
        check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        names = getattr(self, "feature_names_in_", [f"column {j + 1}" for j in range(rows.shape[1])] if levels else [])
        sources = [(name, level) for j, name in enumerate(names) for level in levels.get(j) or (None,)]
        given = self.get_params() | {"score": self.scoring, "scoring": None, "threads": None}
        options = {name: str(value) for name, value in given.items() if value is not None}
        model = Predictor.train(
            one_hot(rows, levels), [str(label) for label in classes], labels, options, sources, self._threads()
        )
        self._adopt(model, classes, levels)
        for message in model.warnings():
            warnings.warn(message, PLMLWarning, stacklevel=2)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        rows = self._rows(X)
        return self._labels[self._model.predict(rows, self._threads())]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """A column for each of `classes_`."""
        rows = self._rows(X)
        return self._model.probabilities(rows, self._threads())[:, np.argsort(self._labels)]

    def kneighbors(self, X: ArrayLike, n_neighbors: int = 5, return_distance: bool = True) -> Any:
        """The distances to the nearest training rows under each row's own metric, and those rows' positions."""
        rows = self._rows(X)
        distances, positions = self._model.neighbours(rows, n_neighbors, self._threads())
        nearest = positions.reshape(distances.shape).astype(np.intp)
        return (distances, nearest) if return_distance else nearest

    def metric_at(self, X: ArrayLike) -> Floats:
        """For each row, the matrix M in the data's units: a small step s has the squared length s @ M @ s."""
        rows = self._rows(X)
        return self._model.metrics_at(rows, self._threads()).reshape(-1, rows.shape[1], rows.shape[1])

    def weights_at(self, X: ArrayLike) -> Floats:
        """For each row, the share of each anchor in its metric."""
        rows = self._rows(X)
        return self._model.weights_at(rows, self._threads())

    def embed(self, X: ArrayLike, dimensions: int = 2) -> Floats:
        """Places on the window's embedding. Only which rows lie together means something."""
        rows = self._rows(X)
        return self._model.embed(rows, dimensions, self._threads())

    @property
    def basis_metrics_(self) -> Floats:
        """Each anchor's metric in the data's units. It is worked out on demand, since wide data makes it large."""
        if not self.__sklearn_is_fitted__() or self._model.settings()["scale"] == "unit":
            raise AttributeError('basis_metrics_ needs a fitted model, with any scaling but "unit".')
        features = len(self.features_)
        return self._model.basis_metrics().reshape(-1, features, features)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a project, with the training rows, which the window and `plml predict` open."""
        validation.check_is_fitted(self)
        self._model.save(os.fsencode(path))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> PLMLClassifier:
        """Opens any project. Classes that are all written as numbers come back as numbers."""
        model = Predictor.load(os.fsencode(path))
        settings = {name.replace("-", "_"): value_of(text) for name, text in model.settings().items()}
        settings["scoring"] = settings.pop("score")
        settings["class_weight"] = None if settings["class_weight"] == "none" else settings["class_weight"]
        loaded = cls(**settings)
        names = list(dict.fromkeys(column for column, _ in model.sources()))
        levels: Levels = {}
        for column, level in model.sources():
            if level is not None:
                levels.setdefault(names.index(column), []).append(level)
        if names:
            loaded.feature_names_in_ = np.array(names, dtype=object)
        loaded.n_features_in_ = len(names or model.features())
        values = [value_of(name) for name in model.classes()]
        alike = len({type(value) for value in values}) == 1
        loaded._adopt(model, np.array(values if alike else model.classes()), levels)
        return loaded

    def _adopt(self, model: Predictor, labels: NDArray[Any], levels: Levels) -> None:
        self._model = model
        # In the model's own order, which for a file is not always the sorted one.
        self._labels = labels
        self._levels = levels
        self.classes_ = np.sort(labels)
        self.features_ = np.array(model.features(), dtype=object)
        self.anchors_ = np.array(model.anchors())

    def _rows(self, X: ArrayLike) -> Floats:
        validation.check_is_fitted(self)
        return one_hot(validated(self, numbered(X, self._levels), reset=False), self._levels)

    def _threads(self) -> int:
        if self.threads is not None and self.threads < 1:
            raise PLMLError(f"threads must be None, for all cores, or at least 1, not {self.threads}.")
        return self.threads or 0

    def __sklearn_is_fitted__(self) -> bool:
        return "_model" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _more_tags(self) -> dict[str, Any]:
        """The same, before scikit-learn 1.6."""
        return {"allow_nan": True, "_xfail_checks": CHECKS_THAT_DO_NOT_APPLY}
