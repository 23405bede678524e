"""Shows the live view: in a notebook, in the window, or in a browser."""

import os
import shutil
import subprocess
import sys
import tempfile
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from ._core import PLMLError, Project, option_names
from .analysis import open_project
from .projects import OPTION_OF, watching

NO_PROGRAM = (
    "This needs the program plml-explorer on the PATH. In a clone of the project, scripts/run builds it into "
    "build/bin, and scripts/package makes a .deb and an archive that needs no installing."
)
NO_PAGE = (
    "This package was built without the live page, which needs Emscripten 4, or micromamba to fetch it. Install a "
    "wheel that scripts/wheel has made, or install one of those and build the package again."
)


def page_of(project: Project, host: str = "") -> str:
    compiled = Path(__file__).with_name("page.html")
    if not compiled.exists():
        raise FileNotFoundError(NO_PAGE)
    return project.page(compiled.read_bytes(), host)


def find_program() -> str | None:
    # The second place is for the package in the build folder.
    return shutil.which("plml-explorer") or shutil.which("plml-explorer", path=Path(__file__).parents[2] / "bin")


def usual_place() -> str:
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        return "notebook"
    has_display = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return "window" if has_display and find_program() else "browser"


def open_window(project: Project, flags: dict[str, Any], wait: bool) -> "subprocess.Popen[bytes]":
    program = find_program()
    if program is None:
        raise FileNotFoundError(NO_PROGRAM + (f" Only it could know the keywords {list(flags)}." if flags else ""))
    words = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
    process = subprocess.Popen([program, "-", *words], stdin=subprocess.PIPE)
    assert process.stdin is not None
    with suppress(BrokenPipeError), process.stdin:
        process.stdin.write(project.to_bytes())
    # A bad flag or a missing display ends the program at once.
    with suppress(subprocess.TimeoutExpired):
        if process.wait(None if wait else 0.5) != 0:
            raise PLMLError(f"plml-explorer ended with code {process.returncode}, and has printed why.")
    return process


def open_browser(project: Project) -> Path:
    page = page_of(project)
    # Only its owner can read the file.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="plml-", suffix=".html", delete=False) as file:
        file.write(page)
    path = Path(file.name)
    if not webbrowser.open(path.as_uri()):
        print(f"No browser could be started. The page is {path}.", file=sys.stderr)
    return path


def explore(
    X: Any,
    y: Any = None,
    *,
    where: Literal["notebook", "window", "browser"] | None = None,
    height: int = 620,
    wait: bool = False,
    **flags: Any,
) -> Any:
    """Shows a fitted model, rows with their classes, or a data frame, with its settings live.

    In a notebook it gives a `View` of this height in pixels. Elsewhere it opens the window and gives its process, or, if there
    is no window, opens a page in the browser and gives its path. `where` makes that choice by hand.

    For a frame, `y` may name the column of classes, which is otherwise guessed. Other keywords are the classifier's parameters
    or the flags of plml-explorer, as in `anchors=40` or `layers="points,weights"`. A page holds only the ids that `id` names.
    A flag that only the program has, such as `figure="map.pdf"`, runs the program, and with `wait` this returns when it has ended.
    """
    known = {name: flags.pop(name) for name in list(flags) if OPTION_OF.get(name, name) in option_names}
    if flags and where not in (None, "window"):
        raise PLMLError(f"A page takes no keywords {list(flags)}.")
    with watching() as watch:
        project = open_project(X, y, known, watch, with_split=True)
    place = where or ("window" if flags else usual_place())
    if place == "notebook":
        # It is slow to import, and needs a notebook.
        from .notebook import View

        return View(project, height)
    if place == "window":
        return open_window(project, flags, wait)
    if place == "browser":
        return open_browser(project)
    raise PLMLError(f'where must be "notebook", "window" or "browser", not {where!r}.')
