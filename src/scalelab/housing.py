"""California housing: the one table of the course that has to be downloaded."""

import warnings
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any
from urllib.error import URLError

import numpy as np
from sklearn.datasets import fetch_california_housing
from sklearn.linear_model import LinearRegression

from scalelab.checking import Numbers, to_numbers, trial
from scalelab.style import SCALER_NAMES
from scalelab.text import Text

PATIENCE_SECONDS = 5.0

_SWITCHED_OFF = Text(
    "Set download = True to run your function on California housing.",
    "改成 download = True，就能用加州房价数据运行你的函数。",
)
_NOT_READY = Text(
    "Get a ✓ for the function above first, then run this cell again.",
    "请先把上面的函数写对（得到 ✓），再运行这个单元格。",
)
_NO_NETWORK = Text(
    "Could not download the table: no network, or the site is out of reach. Your score is not affected.",
    "数据没能下载：没有网络，或者连不上数据网站。这不影响你的得分。",
)
_NO_ANSWER = Text(
    "No table after {seconds:g} s: the network is down or slow. The download goes on; try this cell again in a minute.",
    "等了 {seconds:g} 秒还没拿到数据：网络不通或者太慢。下载仍在后台继续，过一分钟再运行试试。",
)
_UNREADABLE = Text("Could not load the table: {cause}", "数据没能加载：{cause}")


def try_on_california(experiment: Any, download: bool = False) -> None:
    """Print the scores from `experiment(model, X, y)`, or one line on why not.

    It returns MSE and R², raw and then standardized.
    Without `download` neither the network nor the cache is touched, so that the cell's output is
    the same on every machine.
    """
    if not download:
        print(_SWITCHED_OFF)
    elif not _works(experiment):
        print(_NOT_READY)
    elif isinstance(table := _table_or_reason(), Text):
        print(table)
    else:
        scores = _scores(experiment, *table)
        for scaler, (mse, r2) in zip(("raw", "standard"), scores, strict=True):
            print(f"MSE {mse:.4f}  R² {r2:.4f}  {SCALER_NAMES[scaler]}")


def _scores(experiment: Any, X: Numbers, y: Numbers) -> Numbers:
    return to_numbers(experiment(LinearRegression(), X, y)).reshape(2, 2)


def _works(experiment: Any) -> bool:
    """Whether it gives perfect scores on a table that a line fits exactly."""
    X = np.random.default_rng(0).uniform(1, 9, (20, 2))
    scores = trial.run(_scores, experiment, (X, X.sum(axis=1)))
    return isinstance(scores, np.ndarray) and np.allclose(scores, [0, 1])


def _table_or_reason() -> tuple[Numbers, Numbers] | Text:
    outcome: SimpleQueue[tuple[Numbers, Numbers] | Text] = SimpleQueue()

    def fetch() -> None:
        try:
            outcome.put(fetch_california_housing(return_X_y=True, n_retries=1, delay=0.1))
        except URLError, ConnectionError, TimeoutError:
            outcome.put(_NO_NETWORK)
        except Exception as error:  # A login page in place of the file, a damaged cache ...
            outcome.put(_UNREADABLE.format(cause=repr(error)))

    # Not `catch_warnings`: the thread may outlive this call.
    warnings.filterwarnings("ignore", "Retry downloading")
    # scikit-learn sets no time limit, and a firewall that drops packets would freeze the notebook.
    Thread(target=fetch, daemon=True).start()
    try:
        return outcome.get(timeout=PATIENCE_SECONDS)
    except Empty:
        return _NO_ANSWER.format(seconds=PATIENCE_SECONDS)
