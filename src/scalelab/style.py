"""The one look of every figure: large type, a font with Chinese, colour-blind-safe colours."""

from functools import cache

import matplotlib as mpl
from cycler import cycler
from matplotlib import font_manager
from matplotlib.figure import Figure

from scalelab.course import PACKAGE
from scalelab.text import Text

# Okabe and Ito's palette. In a lesson these are "C0" to "C6", and "gray".
BLUE, ORANGE, GREEN, RED, PINK, SKY, YELLOW = PALETTE = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#CC79A7",
    "#56B4E9",
    "#F0E442",
)
GRAY = "#808080"

SCALER_COLORS = {"raw": GRAY, "standard": BLUE, "minmax": ORANGE, "robust": GREEN}
SCALER_NAMES = {
    "raw": Text("Raw", "不缩放"),
    "standard": Text("Standardized", "标准化"),
    "minmax": Text("Min-max", "归一化"),
    "robust": Text("Robust", "稳健缩放"),
}
CLASS_COLORS = (SKY, RED, PINK)
CLASS_MARKERS = ("o", "^", "s")


@cache
def _register_font() -> None:
    font_manager.fontManager.addfont(PACKAGE / "fonts" / "ScalelabSans-Regular.otf")
    # Every style sets its own font. Ours goes behind it, for the characters that it lacks.
    validate = mpl.rcParams.validate["font.family"]
    mpl.rcParams.validate["font.family"] = lambda fonts: list(
        dict.fromkeys([*validate(fonts), "Scalelab Sans"])
    )


def use_style() -> None:
    _register_font()
    mpl.rcParams.update(
        {
            "font.family": ["Scalelab Sans", "DejaVu Sans"],
            "font.size": 14,
            "axes.titlesize": 15,
            "figure.titlesize": 17,
            "legend.fontsize": 13,
            "xtick.labelsize": 13,
            "ytick.labelsize": 13,
            "figure.figsize": (9, 4.2),
            "figure.dpi": 100,
            "figure.constrained_layout.use": True,
            "axes.prop_cycle": cycler(color=PALETTE),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "lines.linewidth": 2.2,
            "lines.markersize": 8,
        }
    )


def titles_of(figure: Figure) -> str:
    titles = [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)]
    return "; ".join(" ".join(title.split()) for title in titles if title)
