"""Parametric Local Metric Learning, and the learners that it is compared with, for scikit-learn."""

from ._core import PLMLError
from ._core import version as __version__
from .classifier import PLMLClassifier, PLMLWarning
from .window import explore

__all__ = ["PLMLClassifier", "PLMLError", "PLMLWarning", "__version__", "explore"]
