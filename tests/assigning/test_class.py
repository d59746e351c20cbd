"""From assigning to marks, with the students' code really run."""

import re
from statistics import fmean

import numpy as np
import pytest

from scalelab import catalogue
from scalelab.assigning import choosing, dealing
from scalelab.assigning.copies import Copy
from scalelab.checking import Quiz
from scalelab.grading import book
from scalelab.grading.records import Entry
from tests.assigning import setting
from tests.assigning.setting import NAME, assign, filled, hand_in, key_of, mistaken, score
from tests.grading.handing_in import text


def with_mistakes(out, copy, turn):
    made = {id: mistaken(variant, turn) for id, variant in copy.variants.items()}
    answers = {id: each[0].replace("COPY", repr(copy.packed())) for id, each in made.items()}
    return filled(out, copy, answers), {id: each[1:] for id, each in made.items()}


def named(line):
    return {each.exercise: (each.mistake, each.text) for each in line.outcome.answers}


@pytest.mark.slow
def test_a_class_of_45_sits_the_closing_test(out):
    copies = assign(out, ["closing_test"], 45, is_test=True)
    total, files, expected = len(copies[0].variants), {}, {}
    for number, copy in enumerate(copies):
        files[f"a/{copy.file}.ipynb"] = filled(out, copy, key_of(out, copy))
        files[f"b/{copy.file}.ipynb"] = filled(out, copy, key_of(out, copies[number - 1]))
        files[f"c/{copy.file}.ipynb"], expected[copy.file] = with_mistakes(out, copy, number)
    term, lines = hand_in(out, files)
    assert [score(lines[f"a/{each.file}.ipynb"]) for each in copies] == [total] * 45
    assert fmean(score(lines[f"b/{each.file}.ipynb"]) for each in copies) <= total / 3
    assert {each.file: named(lines[f"c/{each.file}.ipynb"]) for each in copies} == expected
    assert [mark.points["core"] for mark in term.marks.values()] == [total] * 45


@pytest.mark.slow
def test_any_classmate_is_as_little_use_as_a_neighbour(out):
    sheets = [each.variants.values() for each in assign(out, ["closing_test"], 45, is_test=True)]

    def copied(one, other):
        is_quiz = isinstance(other, Quiz)
        return bool(one.judge(other.right_letter if is_quiz else other.answer_from(other.solution)))

    pairs = ((sheets[a], sheets[a - step]) for a in range(45) for step in (2, 7, 19))
    hits = [copied(a.exercise, b.exercise) for p in pairs for a, b in zip(*p, strict=True)]
    assert fmean(hits) <= 1 / 3


@pytest.mark.slow
@pytest.mark.parametrize("name", catalogue.names())
def test_the_key_of_every_worksheet_earns_full_marks(name, out):
    copies = assign(out, [name], 2, language="zh", papers=1)
    _, lines = hand_in(out, {f"{c.file}.ipynb": filled(out, c, key_of(out, c)) for c in copies})
    assert list(map(score, lines.values())) == [len(catalogue.worksheet(name).ids)] * 2
    paper = text(out / "to-print" / NAME / f"{NAME}_A.html")
    assert not re.search(r"<code>(check|hint)|(check|hint)\(|Shift|Ctrl|⟦", paper)


def test_draws_that_follow_each_other_share_no_answer(own):
    assignment = choosing.choose([own[0], own[2]], NAME, True, "en")
    dealt = dealing.deal(assignment, np.random.default_rng(0))
    copies = [Copy(assignment, "", next(dealt)) for _ in range(dealing.POOL + 20)]
    quizzes = [each.variants["choice"].exercise for each in copies]
    letters = [each.right_letter for each in quizzes]
    assert sum(map(str.__eq__, letters[:20], letters[1:21], strict=True)) <= 1
    assert len({each.lettered[each.right_letter].text for each in quizzes}) == 3
    assert len({each.values for each in copies}) > 70


@pytest.fixture(scope="module")
def sat(tmp_path_factory):
    """A test on the docs' three questions and one of the course's, graded in one run."""
    out = tmp_path_factory.mktemp("sat") / "book"
    own = setting.from_docs(out.parent)
    copies = assign(out, [*own, "weights-zscore"], 10, is_test=True)
    for path in own:
        path.unlink()  # The book has their text.
    keys = [key_of(out, each) for each in copies]

    def sent(number, answers):
        return filled(out, copies[number], answers)

    edited = sent(4, keys[3])
    edited["cells"][3] = setting.opened(out, copies[3], "keys")["cells"][3]
    edited["metadata"]["scalelab"]["worksheet"] = f"{NAME}: function"
    loop = 'for letter in "{}":\n    if check("choice", letter):\n        break'
    right = copies[5].variants["choice"].exercise.right_letter
    longer = "def centred({0}):\n    {1} = sum({0}) / len({0})  # {1}\n    return {0} - {1}"
    bare = sent(9, keys[9])
    del bare["metadata"]["scalelab"]
    files = {
        "own": sent(0, keys[0]),
        "neighbour": sent(1, keys[0]),
        "mistakes": with_mistakes(out, copies[2], 0)[0],
        "more mistakes": with_mistakes(out, copies[3], 0)[0],
        "edited": edited,
        "loop": sent(5, {"choice": loop.format(right + "ABC".replace(right, ""))}),
        "a blank": sent(6, {}),
        "b first": sent(6, {"function": longer.format("x", "m")}),
        "c second": sent(6, keys[6]),
        "renamed": sent(7, {"function": longer.format("values", "middle")}),
        f"{copies[8].signature}/borrowed": sent(0, keys[0]),
        "bare": bare,
    }
    term, lines = hand_in(out, {f"{name}.ipynb": each for name, each in files.items()})
    return out, copies, term, {name.split("/")[-1][:-6]: line for name, line in lines.items()}


def test_own_answers_earn_all_and_a_neighbours_only_the_function(sat):
    _, copies, _, lines = sat
    assert (score(lines["own"]), score(lines["neighbour"]), score(lines["bare"])) == (4, 1, 4)
    assert lines["own"].student.label == copies[0].student


def test_each_mistake_is_named_in_its_students_own_numbers(sat):
    out, copies, *_ = sat
    for copy, line in zip(copies[2:], (sat[3]["mistakes"], sat[3]["more mistakes"]), strict=False):
        expected = with_mistakes(out, copy, 0)[1]
        assert named(line) == expected
        (page,) = (out / "feedback").glob(f"{line.student.id}_*")
        assert expected["value"][1].en in text(page)
        assert expected["value"][1].en in text(out / "report.html")
    assert "2 of 9 · From z to a mark" in text(out / "report.html")


def test_editing_the_files_data_or_list_gains_nothing(sat):
    line = sat[3]["edited"]
    assert (score(line), len(line.sheet.ids)) == (1, 4)


def test_check_tells_nothing_while_a_test_is_graded(sat):
    assert score(sat[3]["loop"]) == 0


def test_the_first_hand_in_with_an_answer_counts(sat):
    *_, term, lines = sat
    assert score(lines["c second"]) == 4
    assert term.marks[lines["b first"].student, NAME].line is lines["b first"]


def test_functions_alike_but_for_names_are_pointed_out_and_keep_their_marks(sat):
    out, _, _, lines = sat
    pair = [lines["b first"], lines["renamed"]]
    assert list(map(score, pair)) == [1, 1]
    numbers = ", ".join(str(each.hand_in.number) for each in pair)
    assert f"Centre a column: hand-ins {numbers}</p>" in text(out / "report.html")
    assert "同学" not in text(out / "report.html")


def test_the_teacher_says_whose_a_borrowed_file_is(sat):
    out, copies, term, lines = sat
    line, sender = lines["borrowed"], copies[8].student
    assert term.unsettled == [line]
    assert line.doubt.en == f"it was made for {copies[0].student}, but {sender} sent it"
    assert [student.label for student, _ in term.missing] == [sender]
    after = book.enter(out, {Entry("owner", str(line.hand_in.number)): sender}).term
    assert (after.unsettled, after.missing) == ([], [])


def test_a_copy_from_another_book_is_not_graded(sat, out):
    _, lines = hand_in(out, {"x.ipynb": setting.opened(sat[0], sat[1][0])})
    assert "not assigned from this book" in lines["x.ipynb"].outcome.reason.en
