"""The pictures that explain lesson 12."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from scalelab.checking import Numbers
from scalelab.style import BLUE, GRAY, RED, SCALER_COLORS, SCALER_NAMES
from scalelab.text import say


def who_decides(figure: Figure, shares: Mapping[str, float]) -> None:
    figure.set_size_inches(8.4, 3)
    figure.suptitle(say("Big numbers eat small numbers again", "又是大数吃小数"))
    axes = figure.subplots()
    names = say("Area|Rooms|Age|Metro", "面积|房间数|房龄|地铁").split("|")
    widths = [shares[name] for name in ("area_m2", "rooms", "age_years", "metro_m")]
    axes.bar_label(axes.barh(names, widths, color=GRAY), fmt="{:.1%}", padding=5, size=17)
    axes.set(xlim=(0, 1.12), xticks=[], ylim=(3.6, -0.6))
    axes.set_xlabel(say("Share of the squared distance", "在距离平方中的占比"))
    axes.tick_params(labelsize=17)


def five_exams(figure: Figure) -> None:
    figure.set_size_inches(8.4, 3.2)
    figure.suptitle(say("Five exams give five scores", "连考五次，得到五个分数"))
    axes = figure.subplots()
    for exam, fold in np.ndindex(5, 5):
        words, color = (
            (say("test", "考卷"), RED) if exam == fold else (say("train", "训练"), "0.88")
        )
        bar = axes.barh(exam, 0.96, left=fold - 0.48, color=color)
        ink = "white" if exam == fold else "black"
        axes.bar_label(bar, [words], label_type="center", size=16, color=ink)
    axes.set_xticks(range(5), [say(f"Fold {n}", f"第 {n} 折") for n in range(1, 6)])
    axes.set_yticks(range(5), [say(f"Exam {n}", f"第 {n} 次") for n in range(1, 6)])
    axes.set(ylim=(4.5, -0.5), frame_on=False)
    axes.tick_params(length=0, labelsize=15)


def contest(
    figure: Figure, scores: Mapping[str, Numbers], earlier: Mapping[str, Numbers] | None = None
) -> None:
    axes = figure.subplots()
    for place, (name, folds) in enumerate(scores.items()):
        fan = place + np.linspace(-0.2, 0.2, len(folds))
        axes.plot(fan, folds, "o", color=SCALER_COLORS[name], ms=11)
        axes.text(place, 1.02, f"{say('mean', '平均')} {folds.mean():.2f}", ha="center", size=17)
        if earlier:
            (old,) = axes.plot(fan, earlier[name], "x", color=GRAY)
    if earlier:
        figure.suptitle(say("One typo made the whole lead", "刚才的领先，全靠一个笔误"))
        axes.legend([old], [say("Before mending", "改正之前")], loc="lower right", fontsize=15)
    else:
        figure.suptitle(say("Robust scaling is ahead", "稳健缩放领先"))
    axes.set_xticks(range(len(scores)), [str(SCALER_NAMES[name]) for name in scores], size=16)
    axes.set(xlim=(-0.5, 3.5), ylabel=say("R² in each fold", "每一折的 R²"))
    axes.set_ylim(top=1.15)


def odd_flat(figure: Figure, areas: Numbers, prices: Numbers) -> None:
    figure.set_size_inches(8.4, 3.2)
    figure.suptitle(say("A palace at an ordinary price?", "这么大的房子，只卖普通的价钱？"))
    axes = figure.subplots()
    axes.plot(areas, prices, "o", color=BLUE, ms=5)
    area, price = max(zip(areas, prices, strict=True))
    axes.plot(area, price, "X", color=RED, ms=16)
    axes.annotate(
        f"{area:.0f} m²", (area, price), (-15, -6), textcoords="offset points", ha="right", size=18
    )
    axes.set(
        xlabel=say("Area (m²)", "面积（平方米）"), ylabel=say("Price (10,000 yuan)", "价格（万元）")
    )
