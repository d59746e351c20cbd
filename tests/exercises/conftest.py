import pytest

from scalelab import catalogue, check
from scalelab.questions.variant import Variant


@pytest.fixture
def outcome_of():
    """The mistake or remark that an answer gets, or else its status.

    A string with a line break in it is run as the answer cell.
    """

    def judge(exercise_id, answer):
        if isinstance(answer, str) and "\n" in answer:
            variant = Variant(catalogue.question(exercise_id))
            value = variant.run(answer)[variant.question.variable]
            verdict = catalogue.exercise(exercise_id).judge(value, [answer])
        else:
            verdict = check(exercise_id, answer)
        return verdict.mistake or verdict.status

    return judge
