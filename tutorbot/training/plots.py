"""Line plots, as files. matplotlib is an optional extra."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from tutorbot.errors import TutorError
from tutorbot.questions.model import Array


class Curve(NamedTuple):
    x: Array
    y: Array
    error: Array | None = None  # half the height of a band around it


def plot(path: Path, curves: Mapping[str, Curve], x_label: str, y_label: str) -> str:
    """Draws the curves, and returns a line that says where they went."""
    if find_spec("matplotlib") is None:
        return f"Skipped {path.name}: plots need matplotlib (the extra tutorbot[plots])."
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4.5), layout="constrained")
    axes = figure.subplots()
    for name, (x, y, error) in curves.items():
        [line] = axes.plot(x, y, label=name)
        if error is not None:
            axes.fill_between(x, y - error, y + error, color=line.get_color(), alpha=0.15)
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path, dpi=130)
    except OSError as error:
        raise TutorError(f"{path} can't be written: {error.strerror}.") from None
    return f"Plotted {path}"
