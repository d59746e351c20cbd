"""Judging answers. Nothing here knows a particular exercise."""

from scalelab.checking.code import CodeExercise, Function, Level, Mistake, call
from scalelab.checking.compare import Numbers, to_numbers
from scalelab.checking.exercise import Exercise
from scalelab.checking.quiz import Option, Quiz
from scalelab.checking.trial import remark
from scalelab.checking.verdict import Rejected, Verdict, reject

__all__ = [
    "CodeExercise",
    "Exercise",
    "Function",
    "Level",
    "Mistake",
    "Numbers",
    "Option",
    "Quiz",
    "Rejected",
    "Verdict",
    "call",
    "reject",
    "remark",
    "to_numbers",
]
