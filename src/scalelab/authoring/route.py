"""The links that lead from each notebook to the next, up to the last worksheet."""

from scalelab import catalogue, course
from scalelab.text import Text


def _link(folder: str, name: str, words: Text) -> Text:
    link = Text(
        "[{words}](../../{folder}/en/{name}.ipynb)", "[{words}](../../{folder}/zh/{name}.ipynb)"
    )
    return link.format(words=words, folder=folder, name=name)


def has_lesson(name: str) -> bool:
    return (course.SOURCE / name / "lesson.md").exists()


def _following(name: str) -> Text | None:
    """The next numbered lesson, and after the last a worksheet that has no lesson: the test."""
    route = [each for each in catalogue.names() if each[0].isdigit() or not has_lesson(each)]
    later = route[route.index(name) + 1 :] if name in route else route
    if not later:
        return None
    folder = "lessons" if has_lesson(later[0]) else "exercises"
    return _link(folder, later[0], catalogue.Worksheet(later[0], ()).title)


def to_worksheet(name: str) -> Text:
    link = _link("exercises", name, Text("the worksheet", "练习册"))
    return Text("### Your turn\n\nOpen {link}.", "### 轮到你了\n\n打开{link}。").format(link=link)


def to_lesson(name: str) -> Text:
    link = _link("lessons", name, Text("the lesson", "课文"))
    return Text("Goes with {link}.", "配合{link}使用。").format(link=link)


def after_lesson(name: str) -> Text:
    link = _link("exercises", name, Text("this lesson's worksheet", "本课的练习册"))
    words = Text("## What comes next\n\nFinish {link}.", "## 接下来\n\n完成{link}。")
    return words.format(link=link) + (after_worksheet(name) or Text("", ""))


def after_worksheet(name: str) -> Text | None:
    following = _following(name)
    return following and Text("Next: {link}.", "下一站：{link}。").format(link=following)
