"""Paints a map's primitives with matplotlib, which is imported only when it is needed."""

from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from .classifier import PLMLClassifier
from .projects import options_of, watching

POINTS_IN_A_PIXEL = 0.75
DASHES = ("solid", (0, (4, 2.5)), (0, (0.6, 2.6)))
Part = dict[str, Any]


def pen_of(pen: Part) -> Part:
    return {"color": pen["colour"], "linewidth": POINTS_IN_A_PIXEL * pen["width"], "linestyle": DASHES[pen["dash"]]}


def marker_of(symbol: Part) -> tuple[Any, float]:
    """With its width in points."""
    width = 2 * POINTS_IN_A_PIXEL * symbol["radius"]
    if symbol["crossed"] or not symbol["corners"]:
        return "x" if symbol["crossed"] else "o", width
    corners = np.array(symbol["corners"] + symbol["corners"][:2]) * [1, -1]
    return corners, width * np.abs(corners).max()


def set_axis(ax: Any, which: str, axis: Part) -> None:
    """The engine's values along a bent column are bent too. A scale undoes that, so the axis is in the data's units."""
    middle, width = axis["bend"]

    def unbent(values: Any) -> Any:
        return middle + width * np.sinh((np.asarray(values) - middle) / width) if width else values

    if width:
        getattr(ax, f"set_{which}scale")("function", functions=(lambda x: middle + width * np.arcsinh((x - middle) / width), unbent))
    if width or not axis["ticked"]:
        ticks = axis["ticks"] if axis["ticked"] else []
        getattr(ax, f"set_{which}ticks")(unbent([at for at, _ in ticks]), [text for _, text in ticks])
    getattr(ax, f"set_{which}label")(axis["name"] if axis["ticked"] else "", parse_math=False)
    getattr(ax, f"set_{which}lim")(unbent(axis["limits"]))


def filled_path(rings: list[Any]) -> Any:
    """matplotlib leaves a hole only where a ring runs the other way round."""
    from matplotlib.path import Path

    paths = [Path(np.vstack([ring, ring[:1]]), closed=True) for ring in map(np.asarray, rings) if len(ring) > 2]
    turned = []
    for path in paths:
        x, y = (path.vertices - path.vertices[0]).T
        is_hole = sum(other.contains_point(path.vertices[:2].mean(axis=0)) for other in paths if other is not path) % 2
        clockwise = x[:-1] @ y[1:] < y[:-1] @ x[1:]
        turned.append(path if clockwise == is_hole else Path(path.vertices[::-1], closed=True))
    return Path.make_compound_path(*turned)


def paint_fields(ax: Any, picture: Part, transform: Any) -> None:
    from matplotlib.patches import PathPatch

    for raster in picture["rasters"]:
        pixels = np.frombuffer(raster["argb"], np.uint32).reshape(-1, raster["width"], 1)
        rgba = (pixels >> np.array([16, 8, 0, 24], np.uint32)).astype(np.uint8)
        extent = np.asarray(raster["corners"]).T.ravel()
        ax.imshow(rgba, extent=extent, origin="upper", aspect="auto", interpolation="bilinear", transform=transform, zorder=0)
    for patch in picture["patches"]:
        ax.add_artist(PathPatch(filled_path(patch["rings"]), color=patch["fill"], linewidth=0, transform=transform, zorder=0.5))


def paint_marks(ax: Any, picture: Part, transform: Any) -> None:
    from matplotlib.collections import LineCollection
    from matplotlib.patheffects import withStroke

    for lines in picture["lines"]:
        places = np.asarray(lines["places"])
        segments = places.reshape(-1, 2, 2) if lines["in_pairs"] else [places]
        look = pen_of(lines["pen"]) | {"capstyle": "round", "zorder": 1 + lines["level"] / 10}
        ax.add_collection(LineCollection(segments, transform=transform, **look), autolim=False)
    for markers in picture["markers"]:
        symbol = markers["symbol"]
        marker, width = marker_of(symbol)
        fading = np.pad(np.asarray(markers["opacities"]), ((0, 0), (3, 0)), constant_values=1)
        edge = fading * symbol["pen"]["colour"]
        look = {"c": edge} if symbol["crossed"] else {"c": fading * symbol["fill"], "edgecolors": edge}
        look |= {"linewidths": POINTS_IN_A_PIXEL * symbol["pen"]["width"], "zorder": 1.05 + markers["level"] / 10}
        ax.scatter(*np.asarray(markers["places"]).T, s=width**2, marker=marker, transform=transform, **look)
    for label in picture["labels"]:
        look = {"color": label["colour"], "size": 9 * label["size"], "weight": "bold", "ha": "center", "va": "center"}
        look |= {"xytext": (0, -POINTS_IN_A_PIXEL * label["drop"]), "textcoords": "offset points", "parse_math": False}
        look |= {"path_effects": [withStroke(linewidth=2.5, foreground="white")]}
        ax.annotate(label["text"], np.asarray(label["place"])[0], xycoords=transform, **look)


def handle_of(swatch: Part) -> Any:
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    if "pen" in swatch:
        return Line2D([], [], **pen_of(swatch["pen"]))
    if "tints" in swatch:
        return Patch(color=swatch["tints"][-1], linewidth=0)
    symbol = swatch["symbol"]
    marker, width = marker_of(symbol)
    edge = {"mec": symbol["pen"]["colour"], "mew": POINTS_IN_A_PIXEL * symbol["pen"]["width"]}
    return Line2D([], [], linestyle="none", marker=marker, markersize=width, mfc=symbol["fill"], **edge)


def add_legend(ax: Any, entries: list[tuple[str, list[Part]]]) -> None:
    from matplotlib.legend_handler import HandlerTuple
    from matplotlib.patches import Patch
    from matplotlib.transforms import offset_copy

    handles, texts, handlers = [], [], {}
    for text, swatches in entries:
        scale = next((swatch for swatch in swatches if "range" in swatch), None)
        if scale:
            handle = tuple(Patch(color=tint, linewidth=0) for tint in scale["tints"])
            handlers[handle] = HandlerTuple(ndivide=None, pad=0)
        else:
            handle = tuple(map(handle_of, swatches)) or (Patch(alpha=0),)
        handles.append(handle)
        texts.append(f"{text}, {scale['range']}" if scale else text)
    # Below the ticks and the axis's name, in as many columns as fit.
    below = offset_copy(ax.transAxes, ax.figure, y=-30 if ax.get_xlabel() else 0, units="points")
    inches = ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi
    look = {"loc": "upper left", "bbox_to_anchor": (0, 0), "bbox_transform": below, "frameon": False, "fontsize": "small"}
    columns = max(1, int(inches / (0.5 + 0.055 * max(map(len, texts)))))
    legend = ax.legend(handles, [" "] * len(texts), handler_map=handlers, ncol=columns, borderaxespad=0, **look)
    # Given at once, a name that starts with _ would be left out.
    for artist, text in zip(legend.get_texts(), texts):
        artist.set(text=text, parse_math=False)


def plot(model: PLMLClassifier, ax: Any = None, *, legend: bool = True, **view: Any) -> Any:
    """Draws a fitted model's map on matplotlib axes, or on new ones, and gives them.

    With two features the axes are in the data's units. With three the map is a slice, and with more an embedding, and its
    title says so. Other keywords are the window's flags for the view: `layers=["points", "weights"]`, `anchor=3`,
    `ellipse_size="unit"` or `projection="slice"`.
    """
    import matplotlib.pyplot as plt

    check_is_fitted(model)
    if ax is None:
        ax = plt.subplots(figsize=(6.4, 5.4), layout="constrained")[1]
    width, height = ax.get_position().size * ax.figure.bbox.size * 96 / ax.figure.dpi
    with watching(model.n_jobs, model.verbose) as watch:
        picture = model._model.picture(options_of(view), width, height, watch)
    # This skips the axes' scales, which the engine has applied.
    transform = ax.transLimits + ax.transAxes if picture["x"]["bend"][1] or picture["y"]["bend"][1] else ax.transData
    paint_fields(ax, picture, transform)
    paint_marks(ax, picture, transform)
    for which in "xy":
        set_axis(ax, which, picture[which])
    # Stretched, a circle of the model would look like an ellipse.
    ax.set_box_aspect(height / width)
    ax.set_title(picture["caption"], size="small", loc="left", wrap=True, parse_math=False)
    if legend and picture["legend"]:
        add_legend(ax, picture["legend"])
    return ax
