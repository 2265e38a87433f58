"""Bring each language's `.po` file in step with the source, and list what it lacks.

.venv/bin/python -m scripts.catalogues
"""

import re
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from ninetynine.game.rulebook import SHIPPED, shipped_rules
from ninetynine.words.catalogues import LANGUAGES, catalogue

SOURCE = Path(__file__).parents[1] / "src/ninetynine"
_MARKED = re.compile(r"""(?<![\w.])(?:_|t|phrase)\(\s*(?:"([^"\n]+)"|'([^'\n]+)')""")
_HEADER = "# Ninety-Nine in {}. Machine-translated by a language model; no speaker has checked it."


def phrases():
    """Every literal in `_()`, `phrase()` or `t()`, and the shipped rules' titles and summaries."""
    files = (path for path in SOURCE.rglob("*") if path.suffix in (".py", ".js", ".html"))
    found = {
        one or other for path in files for one, other in _MARKED.findall(path.read_text("utf-8"))
    }
    rules = [shipped_rules(name) for name in SHIPPED]
    return sorted(found | {text for it in rules for text in (it.title, it.summary)})


def write(language, known):
    entries = Catalog(locale=language, header_comment=_HEADER.format(LANGUAGES[language]))
    for text in phrases():
        entries.add(text, known.get(text, "")).flags.clear()
    with (SOURCE / "words" / f"{language}.po").open("wb") as file:
        file.write(f'{entries.header_comment}\nmsgid ""\n'.encode())
        file.write(b'msgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
        write_po(file, entries, width=0, omit_header=True)


def main():
    for language in list(LANGUAGES)[1:]:
        known = catalogue(language)
        write(language, known)
        for text in phrases():
            if text not in known:
                print(f"{language}: {text}")


if __name__ == "__main__":
    main()
