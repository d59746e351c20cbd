"""Plain explanations of the errors that learners really meet."""

import re
from dataclasses import dataclass

from scalelab.text import Text


@dataclass(frozen=True)
class CommonError:
    looks_like: str
    pattern: str
    """Searched for in "ErrorName: message"."""
    explanation: Text


COMMON_ERRORS = (
    CommonError(
        "got scalar array instead / not 'StandardScaler'",
        r"got scalar array instead:\s+array=\w+Scaler|real number, not '\w+Scaler'"
        r"|Scaler.__init__\(\) takes|Scaler' object is not callable",
        Text(
            "The scaler and the data are mixed up. Make the scaler with empty brackets, `scaler = StandardScaler()`. Then `scaler.fit(X)` gives the scaler back, and `scaler.transform(X)` gives the numbers.",
            "缩放器和数据弄混了。创建缩放器时括号里不放数据：`scaler = StandardScaler()`。之后 `scaler.fit(X)` 返回的还是缩放器，`scaler.transform(X)` 返回的才是数据。",
        ),
    ),
    CommonError(
        "Expected 2D array / Expected a 2-dimensional container",
        r"Expected 2D array|Expected a 2-dimensional container",
        Text(
            'scikit-learn wants a table with rows and columns, and got a flat list. For one feature use `np.array(values).reshape(-1, 1)` or `table[["name"]]`. For one sample use two pairs of brackets: `[[60, 10]]`.',
            'scikit-learn 要的是有行有列的表格，收到的却是一维数据。只有一个特征时，用 `np.array(values).reshape(-1, 1)` 或 `table[["列名"]]`；只有一个样本时，写两层方括号：`[[60, 10]]`。',
        ),
    ),
    CommonError(
        "NotFittedError / object has no attribute 'mean_'",
        r"^NotFittedError|Scaler' object has no attribute '(mean|var|scale|center|data_\w+)_'",
        Text(
            "This scaler or model has learned nothing yet. Call `fit` on the training data first. Running the line that creates it again gives you a new, empty one.",
            "这个缩放器或模型还什么都没学过，要先用训练数据调用 `fit`。注意：重新运行创建它的那一行，得到的又是一个没学过的新对象。",
        ),
    ),
    CommonError(
        "Feature names must be in the same order",
        r"Feature names must be in the same order",
        Text(
            "The columns are not in the order that `fit` saw. Put them back in that order: `new_rows[train.columns]`.",
            "列的顺序和 `fit` 时不一样。按原来的顺序排好即可：`new_rows[train.columns]`。",
        ),
    ),
    CommonError(
        "The feature names should match / columns are missing",
        r"The feature names should match|columns are missing",
        Text(
            "The column names differ from those that `fit` saw. Look for a missing, extra or misspelt column; `feature_names_in_` lists the names it expects.",
            "列名和 `fit` 时对不上。看看是不是少了一列、多了一列，或者列名写错了；`feature_names_in_` 里存着它需要的列名。",
        ),
    ),
    CommonError(
        "X does not have valid feature names (a warning)",
        r"does not have valid feature names",
        Text(
            "`fit` saw a DataFrame with column names, and these rows have none, so their order cannot be checked. Pass a DataFrame with the same columns.",
            "`fit` 时用的是带列名的 DataFrame，现在传入的数据却没有列名，列的顺序对不对就没法检查了。请传入列名相同的 DataFrame。",
        ),
    ),
    CommonError(
        "X has 1 features, but StandardScaler is expecting 2",
        r"X has \d+ features, but",
        Text(
            "The number of columns differs from what `fit` saw. New rows need the same columns in the same order. Compare the `.shape` of the two tables.",
            "列数和 `fit` 时不一样。新数据的列必须和原来一样多，顺序也要相同。比一比两张表的 `.shape`。",
        ),
    ),
    CommonError(
        "operands could not be broadcast together",
        r"could not be broadcast together|non-broadcastable output operand",
        Text(
            "Two shapes do not fit together; print the `.shape` of each. `inverse_transform` needs as many columns as `fit` saw. In your own formula, one number per column comes from `axis=0`.",
            "两个数组的形状对不上，先分别打印 `.shape` 看看。`inverse_transform` 需要的列数和 `fit` 时一样；自己写公式时，要用 `axis=0` 才能每列得到一个数。",
        ),
    ),
    CommonError(
        "could not convert string to float",
        r"could not convert string to float|Cannot perform reduction '\w+' with string dtype",
        Text(
            "There is text where a number is needed: a column of names, or an entry such as `60kg`. Look at `table.dtypes`, then mend the entry, or leave out or encode the text column.",
            "该是数字的地方出现了文字：可能整列都是文字，也可能某一格写成了 `60kg`。先看 `table.dtypes`，再改正那一格，或者把文字列去掉、另行编码。",
        ),
    ),
    CommonError(
        "Input X contains NaN",
        r"Input (\w+ )?contains NaN",
        Text(
            "A value is missing (NaN). A scaler lets it through, but this model cannot use it. Find it with `table.isna().sum()`, then fill it in (`SimpleImputer`) or drop the row. Dividing 0 by 0 also gives NaN.",
            "数据里有缺失值（NaN）。缩放器会原样放过它，这个模型却用不了。先用 `table.isna().sum()` 找到它，再填补（`SimpleImputer`）或删掉那一行。0 除以 0 也会得到 NaN。",
        ),
    ),
    CommonError(
        "Input X contains infinity",
        r"contains infinity",
        Text(
            "A value is infinite, usually after dividing by 0 or taking the logarithm of 0. Find it with `np.isinf(X)`, and mend the step that made it.",
            "数据里有无穷大，多半是除以了 0，或者对 0 取了对数。用 `np.isinf(X)` 找到它，再改正产生它的那一步。",
        ),
    ),
    CommonError(
        "Cannot center sparse matrices",
        r"Cannot center sparse matrices|MinMaxScaler does not support sparse",
        Text(
            "A sparse matrix saves memory by not storing its zeros, and subtracting from it would fill them in. Only divide: use `MaxAbsScaler()` or `StandardScaler(with_mean=False)`.",
            "稀疏矩阵靠不存 0 来省内存，一做减法，这些 0 就都不是 0 了。所以只能做除法：用 `MaxAbsScaler()` 或 `StandardScaler(with_mean=False)`。",
        ),
    ),
    CommonError(
        "fit() missing 1 required positional argument: 'X'",
        r"(fit|transform|predict)\(\) missing 1 required positional argument: '(X|self)'"
        r"|'(ndarray|numpy\.ndarray|list|DataFrame)' object has no attribute '_?(validate_params|reset|fit)'"
        r"|got estimator class instead|instead of a class",
        Text(
            "Is a `()` missing? `StandardScaler` is the blueprint, and `StandardScaler()` makes a scaler that you can use. Then give it the data: `scaler.fit(X)`.",
            "是不是漏了 `()`？`StandardScaler` 只是图纸，`StandardScaler()` 才造出一个能用的缩放器。然后再把数据交给它：`scaler.fit(X)`。",
        ),
    ),
    CommonError(
        "unsupported operand type(s) … 'method'",
        r"unsupported operand type.*'(builtin_function_or_)?method'",
        Text(
            "A method was named but not called. Add the brackets: `X.mean()`, not `X.mean`.",
            "只写了方法的名字，却没有调用它。请加上括号：是 `X.mean()`，不是 `X.mean`。",
        ),
    ),
    CommonError(
        "'numpy.ndarray' object has no attribute …",
        r"'(numpy\.ndarray|list)' object has no attribute '(\w*transform|median|mean|std|min|max)'",
        Text(
            "This object has no such method. `transform` belongs to the scaler, not to the data. A median is `np.median(X)`. A plain list needs `np.array(...)` round it before `.mean()` or `.std()`.",
            "这个对象没有这个方法。`transform` 是缩放器的方法，不是数据的；中位数要写成 `np.median(X)`；普通列表要先用 `np.array(...)` 转换，才能用 `.mean()`、`.std()`。",
        ),
    ),
    CommonError(
        "'Pipeline' object has no attribute 'coef_'",
        r"'Pipeline' object has no attribute '\w+_'",
        Text(
            "What was learned is kept in the steps, not in the pipeline itself. `pipeline[0]` is the first step and `pipeline[-1]` the model, as in `pipeline[-1].coef_`.",
            "学到的数存在各个步骤里，不在流水线本身。`pipeline[0]` 是第一步，`pipeline[-1]` 是模型，例如 `pipeline[-1].coef_`。",
        ),
    ),
    CommonError(
        "axis 1 is out of bounds",
        r"^AxisError",
        Text(
            "The array has no such axis. A table has `axis=0` (one result per column) and `axis=1` (one per row); a flat list has only `axis=0`. Look at its `.shape`.",
            "这个数组没有这条轴。表格有 `axis=0`（每列一个结果）和 `axis=1`（每行一个结果），一维数组只有 `axis=0`。先看看它的 `.shape`。",
        ),
    ),
    CommonError(
        "The truth value of an array is ambiguous",
        r"truth value of an? (array|Series|DataFrame)|ufunc 'bitwise_(or|and)'",
        Text(
            "`if`, `and` and `or` want one True or False, and got one for each value. Combine arrays with `&` and `|`, each side in brackets: `(x < 1) | (x > 9)`. For one answer, use `.any()` or `.all()`.",
            "`if`、`and`、`or` 只能处理一个 True 或 False，这里却是每个数各有一个。数组之间要用 `&` 和 `|`，两边都加括号：`(x < 1) | (x > 9)`。只要一个结论时，用 `.any()` 或 `.all()`。",
        ),
    ),
    CommonError(
        "SyntaxError: invalid character '，'",
        r"^SyntaxError: invalid character",
        Text(
            "The code holds a character that Python does not know, usually full-width punctuation such as `，（）：“”` or a typeset minus `−`. Switch to an English keyboard and retype the marked character.",
            "代码里有 Python 不认识的字符，多半是 `，（）：“”` 这样的中文标点，或者排版用的减号 `−`。切换到英文输入法，把标出的那个字符重新打一遍。",
        ),
    ),
    CommonError(
        "SyntaxError: invalid non-printable character U+00A0",
        r"^SyntaxError: invalid non-printable character",
        Text(
            "The line holds an invisible character, such as a non-breaking or full-width space. It often comes with pasted code. Delete the spaces at the mark and type them again.",
            "这一行里藏着看不见的字符，比如全角空格或不换行空格，从网页或课件里粘贴代码时很常见。把标出位置的空格删掉，用英文输入法重新输入。",
        ),
    ),
    CommonError(
        "NameError: name 'C' is not defined",
        r"^NameError: name '[A-Fa-f]' is not defined",
        Text(
            'If this is a quiz answer, put the letter in quotes, as in `"A"`. If it is a variable, run the cell that creates it first.',
            '如果这是选择题的答案，字母要加英文引号，例如 `"A"`。如果它是变量，请先运行创建它的那个单元格。',
        ),
    ),
    CommonError(
        "NameError: name 'scaler' is not defined",
        r"^NameError",
        Text(
            "Python does not know this name yet. Usually a cell above has not been run: choose Run ▸ Run All Above Selected Cell. Otherwise check the spelling and the capitals.",
            "Python 还不认识这个名字。多半是上面有单元格没运行：请选择“运行 ▸ 运行选中单元格上方的所有单元格”。如果还不行，就检查拼写和大小写。",
        ),
    ),
)


def explain(error: BaseException) -> Text | None:
    """What a common error or warning means, or None for any other."""
    report = f"{type(error).__name__}: {error}"
    return next((e.explanation for e in COMMON_ERRORS if re.search(e.pattern, report)), None)


def say(kind: str) -> Text:
    return {
        "general": Text(
            "Read the error's message, and compare your line with the lesson's example. In a new cell, `print` each value that the line uses. If one is not what you expect, choose Run ▸ Run All Above Selected Cell. Still stuck? Show your teacher this line and the message.",
            "先读一读报错信息，再把这一行和课上的例子比一比。新建一个单元格，用 `print` 看看这一行用到的每个值；如果和你想的不一样，请选择“运行 ▸ 运行选中单元格上方的所有单元格”。还是不行，就把这一行和报错信息给老师看。",
        ),
        "still-running": Text(
            "You can wait. If it should have finished by now, stop it with the ■ button above the notebook, or Kernel ▸ Interrupt Kernel. Your code is kept.",
            "可以再等一等。如果它早该结束了，就点笔记本上方的 ■ 按钮，或选择“内核 ▸ 中断内核”让它停下，你写的代码不会丢。",
        ),
    }[kind]
