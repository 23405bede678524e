"""The live page in a notebook's cell."""

import html
import json
import uuid
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from ._core import Project
from .exploring import page_of
from .projects import classes_of, parameters_of

LISTENER = """
export default {
  initialize({ model }) {
    const hear = ({ data }) => {
      if (data?.page !== model.get("_page_name")) return;
      model.set("_choices", data.choices);
      model.save_changes();
    };
    addEventListener("message", hear);
    return () => removeEventListener("message", hear);
  },
  render() {},
};
"""
# The engine's number for the first row of a test file.
FIRST_TEST_ROW = 2**30


class View(anywidget.AnyWidget):  # type: ignore[misc]
    """The page is a plain output of the cell, so that it outlasts the kernel and an export. The widget only listens to it.

    Attributes
    ----------
    selection : list of int
        The positions of the rows that are selected in the page, as for `X.iloc`.
    settings : dict
        The page's settings, as parameters for `PLMLClassifier`.
    """

    _esm = LISTENER
    _page_name = traitlets.Unicode().tag(sync=True)
    _choices = traitlets.Dict().tag(sync=True)
    selection = traitlets.List(read_only=True)
    settings = traitlets.Dict(read_only=True)

    def __init__(self, project: Project, height: int) -> None:
        name = uuid.uuid4().hex
        self._classes = classes_of(project)
        # The sandbox keeps the page from the notebook's server. At the smaller size, its columns fit beside each other.
        self._frame = (
            f'<iframe title="PLML Explorer" sandbox="allow-scripts allow-downloads" '
            f'style="width: 100%; height: {height / 0.8:.0f}px; zoom: 0.8; border: 1px solid #8886; '
            f'box-sizing: border-box; display: block" '
            f'srcdoc="{html.escape(page_of(project, name), quote=False).replace(chr(34), "&quot;")}"></iframe>'
        )
        super().__init__(_page_name=name)
        self._take({"selection": project.selection(), "settings": json.loads(project.settings())})
        self.observe(lambda change: self._take(change["new"]), "_choices")

    def _take(self, choices: dict[str, Any]) -> None:
        self.set_trait("selection", sorted(row - 1 for row in choices["selection"] if 0 < row < FIRST_TEST_ROW))
        if "settings" in choices:
            self.set_trait("settings", parameters_of(choices["settings"], self._classes))

    def _ipython_display_(self) -> None:
        display({"text/html": self._frame, "text/plain": "The live view needs a trusted notebook."}, raw=True)
        display(self._repr_mimebundle_()[0] | {"text/plain": ""}, raw=True)
