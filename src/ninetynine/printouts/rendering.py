"""Sets up the Jinja templates and their filters, and renders fragments and whole printouts."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    PackageLoader,
    StrictUndefined,
)
from markupsafe import Markup

from ninetynine.game.cards import with_suit_sign
from ninetynine.game.reminder import numeral
from ninetynine.learning.done import Score
from ninetynine.learning.levels import LEVEL_RANGES, LEVEL_TITLES
from ninetynine.learning.plain_words import LEVEL_MEANINGS, LEVEL_WORDS, SKILL_WORDS
from ninetynine.learning.teaching import (
    RANGE_WORDS,
    SKILL_NOTES,
    focus_notes,
    need_notes,
    topic_notes,
)
from ninetynine.learning.topics import topic_of
from ninetynine.printouts.charts import chart, sparkline
from ninetynine.printouts.dates import day, day_and_month, day_played, time_of_day, time_played
from ninetynine.printouts.lesson.creatures import creature_svg
from ninetynine.rooms.creatures import CREATURES
from ninetynine.words.catalogues import LANGUAGES, RIGHT_TO_LEFT, translations

STYLE_SHEETS = ("style.css", "reminder.css", "figures.css", "paper.css")
"""The style sheets of a printout that is saved as a file, in order."""
_IMPORT = re.compile(r'@import "([\w./]+)";')
COMPILED = Path(__file__).with_name("compiled")
"""A folder of compiled templates, which a build may make so that pages start sooner."""


class _Compiled(FileSystemBytecodeCache):
    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        """Key a template by its name alone, so that the package can be moved."""
        return super().get_cache_key(name)


class Printout(NamedTuple):
    """A page to print, without the frame of the web page or file that it is put into."""

    title: str
    body: Markup
    language: str = "en"


def minutes_and_seconds(ms: float) -> str:
    minutes, seconds = divmod(round(ms / 1000), 60)
    return f"{minutes}:{seconds:02}"


def thousands(number: int) -> str:
    return f"{number:,}"


def environment(language: str, *loaders: BaseLoader) -> Environment:
    """The templates for one language. Any `loaders` are searched before the printouts' own."""
    found = Environment(
        loader=ChoiceLoader([*loaders, PackageLoader("ninetynine.printouts")]),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_Compiled(str(COMPILED)) if COMPILED.is_dir() else None,
    )
    # The new style would take whatever `_()` is given for HTML, and that may be a user's text.
    found.install_gettext_translations(translations(language), newstyle=False)  # type: ignore[attr-defined]
    found.filters |= {
        "numeral": numeral,
        "with_suit_sign": with_suit_sign,
        "clock": minutes_and_seconds,
        "day": day,
        "day_and_month": day_and_month,
        "day_played": day_played,
        "time_played": time_played,
        "time_of_day": time_of_day,
        "thousands": thousands,
        "score": Score.of,
    }
    found.globals |= {
        "language": language,
        "chart": chart,
        "sparkline": sparkline,
        "creature": creature_svg,
        "CREATURES": CREATURES,
        "LEVEL_RANGES": LEVEL_RANGES,
        "LEVEL_TITLES": LEVEL_TITLES,
        "LEVEL_MEANINGS": LEVEL_MEANINGS,
        "LEVEL_WORDS": LEVEL_WORDS,
        "SKILL_WORDS": SKILL_WORDS,
        "LANGUAGES": LANGUAGES,
        "RIGHT_TO_LEFT": RIGHT_TO_LEFT,
        "SKILL_NOTES": SKILL_NOTES,
        "RANGE_WORDS": RANGE_WORDS,
        "focus_notes": focus_notes,
        "need_notes": need_notes,
        "topic_notes": topic_notes,
        "topic_of": topic_of,
    }
    found.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return found


templates = cache(environment)


def fragment(template: str, language: str = "en", **context: Any) -> Markup:
    return Markup(templates(language).get_template(template).render(context))


def printout(template: str, title: str, language: str = "en", **context: Any) -> Printout:
    return Printout(title, fragment(template, language, title=title, **context), language)


def with_imports(name: str, read: Callable[[str], str]) -> str:
    """The text that `read` gives for a style sheet, with each `@import` replaced by its sheet."""
    return _IMPORT.sub(lambda found: with_imports(found[1], read), read(name))


def style_sheet(name: str) -> str:
    """The text of a sheet in `printouts/styles`, with the sheets that it imports in place."""
    folder = files("ninetynine.printouts") / "styles"
    return with_imports(name, lambda it: (folder / it).read_text(encoding="utf-8"))


def self_contained(printed: Printout) -> str:
    """A printout as one HTML file that holds its own styles."""
    styles = "\n".join(map(style_sheet, STYLE_SHEETS))
    return str(
        fragment("shared/file.html", printed.language, printout=printed, styles=Markup(styles))
    )
