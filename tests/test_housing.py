"""The California cell, on a made-up cache and a pretend network."""

import socket
import threading
import time

import joblib
import numpy as np
import pytest
from sklearn.datasets import fetch_california_housing
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

from scalelab import catalogue, housing
from scalelab.text import set_language

RIGHT = catalogue.exercise("compare-regression").solution


class Network:
    """Refuses every connection, after waiting for `answers`."""

    def __init__(self):
        self.attempts = 0
        self.answers = threading.Event()
        self.answers.set()

    def connect(self, *arguments, **options):
        self.attempts += 1
        self.answers.wait()
        raise OSError("Network is unreachable")


@pytest.fixture(autouse=True)
def network(monkeypatch, tmp_path):
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path))
    pretend = Network()
    monkeypatch.setattr(socket, "create_connection", pretend.connect)
    earlier = set(threading.enumerate())
    yield pretend
    # A download that outlived the test would retry on the real network.
    pretend.answers.set()
    for thread in set(threading.enumerate()) - earlier:
        thread.join()


@pytest.fixture
def cache(tmp_path):
    path = tmp_path / "cal_housing_py3.pkz"
    table = np.random.default_rng(0).uniform(1, 9, (200, 9))
    table[:, 0] = (table[:, 0] + table[:, 1]) * 100_000
    joblib.dump(table, path)
    return path


@pytest.fixture
def run_cell(capsys, recwarn):
    def run(*arguments):
        housing.try_on_california(*arguments)
        shown = capsys.readouterr()
        assert not shown.err and not recwarn.list
        return shown.out.splitlines()

    return run


def test_switched_off_it_uses_neither_network_nor_cache(run_cell, network, cache):
    with_cache = run_cell(RIGHT)
    cache.unlink()
    assert run_cell(RIGHT) == with_cache
    assert "download = True" in with_cache[0] and network.attempts == 0


def blank(model, X, y): ...


@pytest.mark.parametrize("answer", [blank, ..., lambda *given: 1 / 0, lambda *given: [1, 2, 3, 4]])
def test_an_unfinished_function_is_sent_back(run_cell, network, answer):
    (line,) = run_cell(answer, True)
    assert "function above" in line and network.attempts == 0


@pytest.mark.parametrize("answer", [RIGHT, lambda *given: np.reshape(RIGHT(*given), (2, 2))])
def test_a_cached_table_is_scored_offline(run_cell, network, cache, answer):
    X, y = fetch_california_housing(return_X_y=True, download_if_missing=False)
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=42)
    r2 = LinearRegression().fit(X_train, y_train).score(X_test, y_test)
    raw, standardized = run_cell(answer, True)
    assert raw.endswith(f"R² {r2:.4f}  Raw")
    assert standardized == raw.replace("Raw", "Standardized")
    assert network.attempts == 0


@pytest.mark.parametrize(("language", "words"), [("en", "no network"), ("zh", "没有网络")])
def test_no_network_gives_one_line(run_cell, network, language, words):
    set_language(language)
    (line,) = run_cell(RIGHT, True)
    assert words in line and network.attempts > 0


@pytest.mark.filterwarnings("ignore:Retry downloading")  # Given after the test has ended.
def test_a_network_that_never_answers_is_not_waited_for(run_cell, network, monkeypatch):
    monkeypatch.setattr(housing, "PATIENCE_SECONDS", 0.2)
    network.answers.clear()
    started = time.monotonic()
    (line,) = run_cell(RIGHT, True)
    assert "down or slow" in line and time.monotonic() - started < 10


def test_a_damaged_cache_is_reported_in_one_line(run_cell, cache):
    cache.write_bytes(b"")
    (line,) = run_cell(RIGHT, True)
    assert line.startswith("Could not load the table: EOFError")
