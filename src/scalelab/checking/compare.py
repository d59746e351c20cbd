"""Comparing a result with the expected one, and saying what differs without giving it away."""

import unicodedata
from collections.abc import Mapping, ValuesView
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scalelab.checking.verdict import Rejected
from scalelab.text import Text

Numbers = NDArray[np.float64]
_MOST_ITEMS = 1_000_000


@dataclass(frozen=True)
class Precision:
    tolerance: float | None = None
    """How far each number may be off. None asks for a computed result: one part in a million."""
    exact_shape: bool = False
    """Whether a flat list, a row and a column are different answers."""

    def close(self, actual: Numbers, expected: Numbers) -> NDArray[np.bool_]:
        if self.tolerance is not None:
            # The slack keeps 0.81 within 0.01 of 0.8 in binary arithmetic.
            return np.isclose(actual, expected, rtol=0, atol=self.tolerance + 1e-12, equal_nan=True)
        size = np.abs(expected[np.isfinite(expected)]).max(initial=0)
        floor = 1e-6 * min(size, 1) + 1e-12
        return np.isclose(actual, expected, rtol=1e-6, atol=floor, equal_nan=True)


def difference(actual: Any, expected: Any, precision: Precision) -> Text | None:
    """What is wrong with `actual`, or None.

    An expected tuple or dict is compared part by part, a string as a word, the rest as numbers.
    """
    try:
        _compare(actual, expected, precision)
    except Rejected as rejection:
        return rejection.text
    return None


def to_numbers(value: Any) -> Numbers:
    """Read a number, list, array, Series or DataFrame. Anything else is Rejected."""
    if hasattr(value, "toarray"):
        value = value.toarray()
    elif isinstance(value, np.ma.MaskedArray):
        value = np.where(value.mask, np.nan, value.data)
    elif isinstance(value, ValuesView):
        value = list(value)
    if isinstance(value, list | tuple | range) and len(value) > _MOST_ITEMS:
        raise Rejected(Text("There are far too many values.", "数值的个数太多了。"))
    try:
        array = np.asarray(value)
    except ValueError:
        raise Rejected(
            Text(
                "One list or table is needed, and the parts of this are not all the same length.",
                "这里需要一个列表或一张表，可你给出的各部分长度不一样。",
            )
        ) from None
    if array.dtype.kind not in "biuf":
        for item in array.flat:
            if not isinstance(item, Real | Decimal | np.bool_):
                raise Rejected(_not_a_number(item))
    return array.astype(float)


def _not_a_number(item: object) -> Text:
    if isinstance(item, str):
        return Text(
            "Numbers are needed, and this holds text. Write numbers without quotes.",
            "这里需要数字，结果里却有文字。写数字不要加引号。",
        )
    if item is None:
        return Text(
            "Numbers are needed, and this holds `None`. `print(...)` shows a value but gives back `None`.",
            "这里需要数字，得到的却是 `None`。`print(...)` 只负责显示，它返回的是 `None`。",
        )
    if callable(item):
        return Text(
            "This is a function or a class, not its result. Is a `()` missing?",
            "这是函数或类本身，不是它算出的结果。是不是漏了 `()`？",
        )
    if hasattr(item, "transform"):
        return Text(
            "This is the scaler itself. `fit` only learns; `transform` gives the scaled numbers.",
            "这是缩放器本身。`fit` 只负责学习，`transform` 才给出缩放后的数。",
        )
    return Text(
        "Numbers are needed (a number, list, array or table), not a `{kind}`.",
        "这里需要数字（一个数、列表、数组或表格），而不是 `{kind}`。",
    ).format(kind=type(item).__name__[:40])


def _compare(actual: Any, expected: Any, precision: Precision) -> None:
    if isinstance(expected, str):
        _compare_words(actual, expected)
    elif isinstance(expected, tuple | dict):
        for label, actual_part, expected_part in _parts(actual, expected):
            if problem := difference(actual_part, expected_part, precision):
                raise Rejected(label + problem)
    else:
        wanted = to_numbers(expected)
        if isinstance(actual, bool | np.bool_) and np.asarray(expected).dtype != bool:
            raise Rejected(
                Text("A number is needed, not True or False.", "这里需要数字，不是 True 或 False。")
            )
        _compare_numbers(_reshaped(to_numbers(actual), wanted, precision), wanted, precision)


def _compare_words(actual: Any, expected: str) -> None:
    if not isinstance(actual, str):
        raise Rejected(Text("A name in quotes is needed.", "这里需要一个加引号的名称。"))
    if unicodedata.normalize("NFKC", actual).strip().casefold() != expected.casefold():
        raise Rejected(Text("That is not the right name.", "这个名称不对。"))


def _parts(actual: Any, expected: tuple[Any, ...] | dict[str, Any]) -> list[tuple[Text, Any, Any]]:
    if isinstance(expected, dict):
        named = actual.to_dict() if hasattr(actual, "iloc") and actual.ndim == 1 else actual
        if not isinstance(named, Mapping) or set(named) != set(expected):
            text = Text(
                "A dictionary with the keys {keys} is needed.", "这里需要一个字典，键是 {keys}。"
            )
            raise Rejected(text.format(keys=", ".join(f"`{key}`" for key in expected)))
        label = Text("About `{key}`:", "关于 `{key}`：")
        return [(label.format(key=key), named[key], part) for key, part in expected.items()]
    if isinstance(actual, np.ndarray) or hasattr(actual, "iloc"):
        actual = list(np.atleast_1d(np.asarray(actual)))
    if not isinstance(actual, list | tuple) or len(actual) != len(expected):
        text = Text(
            "{n} results are needed, separated by commas.", "这里需要 {n} 个结果，用逗号隔开。"
        )
        raise Rejected(text.format(n=len(expected)))
    label = Text("Result {n} of {total}:", "第 {n} 个结果（共 {total} 个）：")
    return [
        (label.format(n=index + 1, total=len(expected)), actual[index], part)
        for index, part in enumerate(expected)
    ]


def _reshaped(actual: Numbers, expected: Numbers, precision: Precision) -> Numbers:
    """`actual` in the expected shape. Nothing is ever broadcast."""
    if actual.shape == expected.shape:
        return actual
    if not precision.exact_shape and _is_flat(actual) and _is_flat(expected):
        if actual.size == expected.size:
            return actual.reshape(expected.shape)
        text = Text(
            "Numbers needed: {want}. Numbers given: {got}.", "应该有 {want} 个数，现在有 {got} 个。"
        )
        raise Rejected(text.format(want=expected.size, got=actual.size))
    text = Text("The shape is {got}, and should be {want}.", "形状是 {got}，应该是 {want}。")
    text = text.format(got=actual.shape, want=expected.shape)
    if actual.shape == expected.shape[::-1]:
        text += Text("Rows and columns are swapped.", "行和列弄反了。")
    raise Rejected(text)


def _is_flat(array: NDArray[Any]) -> bool:
    return array.ndim < 2 or (array.ndim == 2 and 1 in array.shape)


def _compare_numbers(actual: Numbers, expected: Numbers, precision: Precision) -> None:
    close = precision.close(actual, expected)
    if not close.all():
        if expected.size > 1 and np.isin(expected, (0, 1)).all() and np.isin(actual, (0, 1)).all():
            # Among yes-or-no answers, the place of the wrong one is the answer.
            raise Rejected(
                Text("The shape is right, but not every entry.", "形状对了，但里面有不对的。")
            )
        raise Rejected(_pattern(actual, expected, precision) or _place(close))


def _pattern(actual: Numbers, expected: Numbers, precision: Precision) -> Text | None:
    """A way in which all the numbers are off together."""
    if (np.isfinite(expected) & ~np.isfinite(actual)).any():
        return Text(
            "The result holds NaN or infinity. Was something divided by 0, or is a value missing?",
            "结果里有 NaN 或无穷大。是不是除以了 0，或者有缺失值？",
        )
    if precision.close(-actual, expected).all():
        return Text(
            "The signs are the wrong way round. Check the order of your subtraction.",
            "正负号反了。检查一下是谁减谁。",
        )
    if precision.close(np.sort(actual, axis=None), np.sort(expected, axis=None)).all():
        return Text("The numbers are right, but their order is not.", "数都对，但顺序不对。")
    if any(np.array_equal(actual, expected.round(digits)) for digits in range(1, 6)):
        if precision.tolerance is None:
            return Text(
                "Very close, but rounded. Let Python compute the answer and keep all its digits.",
                "很接近了，但被四舍五入过。请让 Python 来算，并保留全部小数位。",
            )
        return Text(
            "Close, but rounded too far. Keep more decimals.",
            "很接近了，但小数位太少，请多保留几位。",
        )
    return None


def _place(close: NDArray[np.bool_]) -> Text:
    if close.size == 1:
        return Text("That is not the right number.", "这个数不对。")
    if _is_flat(close):
        wrong = np.flatnonzero(~close)
        if len(wrong) == close.size:
            return Text(
                "The count is right, but every value differs.", "个数对了，但每个数都不对。"
            )
        text = Text("Value {n} differs (counting from 1).", "第 {n} 个数不对（从 1 数起）。")
    else:
        wrong = np.flatnonzero(~close.all(axis=tuple(range(close.ndim - 1))))
        if len(wrong) == close.shape[-1]:
            return Text(
                "The shape is right, but every column differs.", "形状对了，但每一列都有不对的数。"
            )
        text = Text("Column {n} differs (counting from 1).", "第 {n} 列不对（从 1 数起）。")
    text = text.format(n=wrong[0] + 1)
    if len(wrong) > 1:
        text += Text("In all, {n} differ.", "一共有 {n} 处不对。").format(n=len(wrong))
    return text
