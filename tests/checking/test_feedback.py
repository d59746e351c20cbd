"""`check`, `hint`, `quiz` and `progress`, as a student calls them."""

import sys
from unittest.mock import ANY, MagicMock

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler, scale

from scalelab import check, feedback, hint, progress, quiz, setup
from scalelab.cards import GRAY, Card
from scalelab.text import set_language


class Explosive:
    def __getattr__(self, name):
        raise RuntimeError("touched")


class AgreeableNumber(float):
    def __eq__(self, other):
        return True

    def __sub__(self, other):
        return 0.0


def endless_list():
    items = []
    items.append(items)
    return items


@pytest.mark.parametrize("exercise", ["weights-zscore", "write-standardize", "better-subject"])
def test_odd_objects_are_wrong_and_never_raise(exercise):
    for answer in (
        ANY,
        [ANY] * 3,
        MagicMock(),
        Explosive(),
        [AgreeableNumber(7)] * 3,
        endless_list(),
        np,
        b"C",
    ):
        assert check(exercise, answer).status == "wrong"


@pytest.mark.parametrize("letter", ["C", "c", "Ｃ", "ｃ", " C ", "C.", "（C）", "C、", ["C"]])
def test_a_quiz_letter_in_any_case_or_width(letter):
    assert check("better-subject", letter).status == "correct"


@pytest.mark.parametrize("letter", ["AC", "A, C", ["A", "C"], "E", 2, "C or D"])
def test_hedging_is_wrong(letter):
    assert check("better-subject", letter).status == "wrong"


def test_a_partly_filled_answer_is_unanswered():
    def half_done(X):
        mean = X.mean(axis=0)
        deviation = ...
        return (X - mean) / deviation

    assert check("weights-zscore", [-1.22, ..., 1.22]).status == "unanswered"
    assert check("write-standardize", half_done).status == "unanswered"


def test_an_ellipsis_as_an_index_is_no_blank():
    assert check("write-standardize", lambda X: scale(X[..., :])).status == "correct"


def test_a_memorised_result_fails():
    verdict = check("write-standardize", lambda X: scale([[60, 10], [80, 15], [100, 20]]))
    assert verdict.status == "wrong"
    assert "same result" in verdict.message


def test_a_function_that_spoils_its_input_spoils_no_later_check():
    def vandal(X):
        X[:] = 0
        return X

    assert check("write-standardize", vandal).status == "wrong"
    assert check("write-standardize", scale).status == "correct"


def test_a_forgotten_return_is_named_and_its_prints_and_figures_are_dropped(capsys):
    def prints(X):
        plt.figure()
        print("debugging", scale(X))

    figures = plt.get_fignums()
    assert "`return`" in check("write-standardize", prints).message
    assert "debugging" not in capsys.readouterr().out
    assert plt.get_fignums() == figures


def test_an_error_in_a_function_takes_two_lines():
    def unfitted(X):
        return StandardScaler().transform(X)

    report, explanation = check("write-standardize", unfitted).message.splitlines()
    assert f"line {unfitted.__code__.co_firstlineno + 1}" in report
    assert "NotFittedError" in report
    assert "Call `fit`" in explanation


def test_an_error_that_opens_with_a_blank_line_is_still_reported():
    def fails(X):
        raise ValueError("\nAll the fits failed.\nDetails")

    assert "`ValueError: All the fits failed.`" in check("write-standardize", fails).message


def test_exit_is_caught_and_an_interrupt_is_not():
    def interrupted(X):
        raise KeyboardInterrupt

    assert "SystemExit" in check("write-standardize", lambda X: sys.exit()).message
    with pytest.raises(KeyboardInterrupt):
        check("write-standardize", interrupted)


def test_a_mistyped_id_gets_a_suggestion(capsys):
    assert "`weights-zscore`" in check("weight_zscore", [0]).message
    assert "comes first" in check([0], "weights-zscore").message
    hint("write-standardise")
    assert "`write-standardize`" in capsys.readouterr().out
    assert feedback.results == {}


def test_hints_come_in_two_steps(capsys):
    hint("weights-zscore")
    first = capsys.readouterr().out
    hint("weights-zscore", 2)
    assert 'hint("weights-zscore", 2)' in first
    assert "8.16" in capsys.readouterr().out
    assert "8.16" not in first


def test_progress_counts_the_last_answered_check(capsys):
    check("weights-zscore", [-1.22, 0, 1.22])
    check("weights-zscore", ...)
    check("better-subject", "C")
    check("better-subject", "A")
    capsys.readouterr()
    progress()
    assert capsys.readouterr().out.startswith("02 Standardization: core 1 / 7 · extension 0 / 3")


def test_progress_is_out_of_the_list_that_the_worksheet_carries(capsys):
    setup("en", worksheet="02_standardization: better-subject\n+weights-zscore +write-standardize")
    check("weights-zscore", [-1.22, 0, 1.22])
    check("better-subject", "C")
    capsys.readouterr()
    progress()
    assert capsys.readouterr().out.startswith("02 Standardization: core 1 / 1 · extension 1 / 2")


def test_an_answer_that_changes_its_input_keeps_its_mark_and_gets_a_remark():
    verdict = check("write-standardize", lambda X: scale(X, copy=False))
    assert (verdict.status, verdict.mistake) == ("correct", "changes-input")
    assert "Work on a copy" in verdict.message


def test_a_quiz_shows_every_option_and_no_answer(capsys):
    quiz("negative-z")
    shown = capsys.readouterr().out
    assert "A. 68" in shown and "D. Impossible" in shown
    assert "✓" not in shown


def test_feedback_follows_the_language():
    set_language("zh")
    assert "除以 n − 1" in check("weights-zscore", [-1, 0, 1]).message


def test_a_students_text_stays_text():
    def rude(X):
        raise ValueError("<img src=x onerror=alert(1)>")

    html = Card(GRAY, "<b>", check("write-standardize", rude).message)._repr_html_()
    assert "&lt;img" in html
    assert "<img" not in html and "<b>" not in html
