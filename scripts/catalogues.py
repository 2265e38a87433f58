"""Bring each language's `.po` file in step with the source, and list what it lacks.

.venv/bin/python -m scripts.catalogues
"""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from ninetynine.game.rulebook import SHIPPED, shipped_rules
from ninetynine.words.catalogues import FOR_SCRIPTS, FOR_SHARED_SCREENS, LANGUAGES, catalogue

SOURCE = Path(__file__).parents[1] / "src/ninetynine"
_KEYWORDS_FOR_SCRIPTS = {"phrase": None, "t": None, "tn": (1, 2)}
"""A `phrase` is translated where it is shown, which may be in a script."""
_KEYWORDS = _KEYWORDS_FOR_SCRIPTS | {"_": None, "gettext": None, "ngettext": (1, 2)}
_TRANSLATED_BY_THE_SERVER = ("game/**", "learning/**", "rooms/creatures.py")
"""No script ever sees these files' phrases in English."""
_FOLDERS_OF_SHARED_SCREENS = {"projector", "table_device"}
_HOSTS_PAGES_WITH_PLURALS = (
    "class", "class_pupils", "handout", "import_preview", "pupil", "questions_open", "report",
    "room_list", "rules_forecast", "rules_sheet", "who",
)  # fmt: skip
_ONLY_IN_ENGLISH = (
    "cli/**",
    "web/static/*/console/**",
    *(f"*/templates/*/{name}.html" for name in _HOSTS_PAGES_WITH_PLURALS),
)
"""These use `ngettext` or `tn` only to choose between English forms."""
_METHODS = [
    *((pattern, "ignore") for pattern in _ONLY_IN_ENGLISH),
    ("**.py", "python"),
    ("**.js", "javascript"),
    ("**.html", "jinja2.ext:babel_extract"),
]
_OPTIONS = {"**.js": {"parse_template_string": True, "jsx": False}, "**.html": {"silent": "false"}}
_HEADER = """\
# Ninety-Nine in {name}. Machine-translated by a language model; no speaker has checked it.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {plural_forms}\\n"

"""


def template():
    """Every marked phrase, and the shipped rules' titles and summaries."""
    found = Catalog()
    for _, _, text, _, _ in extract_from_dir(SOURCE, _METHODS, _OPTIONS, _KEYWORDS):
        found.add(text)
    parts = {}
    methods = [*((pattern, "ignore") for pattern in _TRANSLATED_BY_THE_SERVER), *_METHODS]
    for file, _, text, _, _ in extract_from_dir(SOURCE, methods, _OPTIONS, _KEYWORDS_FOR_SCRIPTS):
        is_shared = not _FOLDERS_OF_SHARED_SCREENS.isdisjoint(Path(file).parent.parts)
        parts[text] = parts.get(text, FOR_SHARED_SCREENS) if is_shared else FOR_SCRIPTS
    for text, part in parts.items():
        found.add(text, auto_comments=[part])
    for rules in map(shipped_rules, SHIPPED):
        found.add(rules.title)
        found.add(rules.summary)
    return found


def is_translated(message):
    return all(message.string) if message.pluralizable else bool(message.string)


def update(language, wanted):
    path = SOURCE / "words" / f"{language}.po"
    entries = catalogue(language) if path.exists() else Catalog(locale=language)
    entries.update(wanted, no_fuzzy_matching=True)
    for message in entries:
        message.flags.clear()
        if message.id and not is_translated(message):
            print(f"{language}: {message.id}")
    with path.open("wb") as file:
        header = _HEADER.format(name=LANGUAGES[language], plural_forms=entries.plural_forms)
        file.write(header.encode())
        write_po(file, entries, width=0, omit_header=True, sort_output=True, ignore_obsolete=True)


def main():
    wanted = template()
    for language in list(LANGUAGES)[1:]:
        update(language, wanted)


if __name__ == "__main__":
    main()
