"""A core puts a new term in bold, and the glossary explains it."""

import re

import nbformat
import pytest

from scalelab import catalogue, course
from scalelab.authoring.route import has_lesson
from scalelab.text import LANGUAGES

LESSONS = [name for name in catalogue.names() if has_lesson(name)]
ONLY_STRESSED = {
    *("shift + enter", "small", "large", "subtract", "square", "average", "root", "whole pipeline"),
    *("小份", "大份", "求差", "平方", "平均", "开方", "整条流水线"),
}
_ANSWER_OR_SENTENCE = re.compile(r"\d|[.!:。！：]$|[,，]|^选 ")


def cells(folder, language, name):
    return nbformat.read(course.notebook_path(folder, language, name), 4).cells


def bold(cell):
    found = re.findall(r"\*\*(.+?)\*\*", cell.source) if cell.cell_type == "markdown" else []
    return {words.lower().strip("`") for words in found}


def terms_of(name, language):
    """What is bold in a core, apart from the options of its votes and their answers."""
    tagged = [(cell, cell.metadata.get("tags", ())) for cell in cells("lessons", language, name)]
    options = {words for cell, tags in tagged if "predict" in tags for words in bold(cell)}
    stressed = {words for cell, tags in tagged if "core" in tags for words in bold(cell)}
    return {w for w in stressed - options - ONLY_STRESSED if not _ANSWER_OR_SENTENCE.search(w)}


def glossary(language):
    """Each term, with the number of the lesson that teaches it."""
    text = "\n".join(cell.source for cell in cells("teaching", language, "glossary"))
    rows = re.findall(r"(?m)^\| \*\*(.+?)\*\* .* (\d\d) \|$", text)
    return {term: lesson for names, lesson in rows for term in re.split(", |，", names.lower())}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", LESSONS)
def test_each_term_of_a_core_is_in_the_glossary(name, language):
    known, terms = glossary(language), terms_of(name, language)
    assert terms
    for term in terms:
        lesson = known.get(term) or known.get(term.removesuffix("s"))
        assert lesson, f"add {term!r} to the glossary, or to ONLY_STRESSED if it is no term"
        assert name == "one_period" or lesson <= name[:2], term


def test_both_languages_list_the_same_lessons():
    english, chinese = (
        re.findall(
            r"(?m) (\d\d) \|$", "\n".join(c.source for c in cells("teaching", each, "glossary"))
        )
        for each in LANGUAGES
    )
    assert english == chinese == sorted(english)
