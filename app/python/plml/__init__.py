"""Parametric Local Metric Learning, and the learners that it is compared with, for scikit-learn and notebooks."""

from ._core import PLMLError
from ._core import version as __version__
from .analysis import compare, explain, tune
from .classifier import PLMLClassifier
from .exploring import explore
from .plotting import plot
from .projects import PLMLWarning

__all__ = ["PLMLClassifier", "PLMLError", "PLMLWarning", "__version__", "compare", "explain", "explore", "plot", "tune"]
