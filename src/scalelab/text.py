"""Words in both of the course's languages, and the language in use."""

from collections.abc import Callable
from dataclasses import dataclass

LANGUAGES = ("en", "zh")
_language = "en"


def set_language(language: str) -> None:
    global _language
    if language not in LANGUAGES:
        raise ValueError(f'The language is "en" or "zh" (语言只能是 "en" 或 "zh"): {language!r}')
    _language = language


def say(en: str, zh: str) -> str:
    """The words of the language in use."""
    return str(Text(en, zh))


@dataclass(frozen=True)
class Text:
    """One message. `str(text)` gives it in the language in use."""

    en: str
    zh: str

    def __str__(self) -> str:
        return self.to(_language)

    def __add__(self, other: Text) -> Text:
        return Text(f"{self.en} {other.en}", self.zh + other.zh)

    def to(self, language: str) -> str:
        return self.zh if language == "zh" else self.en

    def map(self, change: Callable[[str], str]) -> Text:
        return Text(change(self.en), change(self.zh))

    def format(self, **fields: object) -> Text:
        """Fill in `{fields}`; one that is itself a Text follows the language."""

        def filled(language: str) -> str:
            values = {k: v.to(language) if isinstance(v, Text) else v for k, v in fields.items()}
            return self.to(language).format(**values)

        return Text(filled("en"), filled("zh"))
