"""Joins JavaScript modules and everything that they import into one script.

One script compresses far better than fifty, and needs one set of headers. Each module becomes a
function that returns its exports, so modules keep their own names, and run in the usual order.
"""

import posixpath
import re
from collections.abc import Callable, Sequence

_IMPORT = re.compile(r'^import \{([\w\s,]*)\} from "(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function|class|const) (\w+)", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^(import|export)\b.*", re.MULTILINE)


def bundle(entries: Sequence[str], read: Callable[[str], str]) -> str:
    """One script that runs the modules `entries`, whose text and whose imports' text `read` gives.

    It exports what the last entry exports. Raises `ValueError` for a cycle of imports, for a name
    that is not exported, and for any form but `import { a } from "./b.js"` and the export of a
    function, class or constant where it is declared.
    """
    variables: dict[str, str] = {}
    exports: dict[str, list[str]] = {}
    parts: list[str] = []

    def add(name: str, importers: tuple[str, ...]) -> str:
        """Add a module after its imports, and return the variable that holds its exports."""
        if name in importers:
            raise ValueError(f"These modules import each other: {' > '.join((*importers, name))}")
        if name in variables:
            return variables[name]

        def imported(found: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            names = " ".join(found[1].split()).replace(" as ", ": ")
            variable = add(path, (*importers, name))
            for wanted in re.findall(r"(\w+)(?:: \w+)?", names):
                if wanted not in exports[path]:
                    raise ValueError(f"{name} imports {wanted}, which {path} does not export")
            return f"const {{{names}}} = {variable};\n"

        source = read(name)
        exports[name] = [found[2] for found in _EXPORT.finditer(source)]
        body = _EXPORT.sub(r"\1 \2", _IMPORT.sub(imported, source))
        if unsupported := _UNSUPPORTED.search(body):
            raise ValueError(f"{name} cannot be bundled, because of: {unsupported[0]}")
        variables[name] = f"${len(variables)}"
        body += f"return {{{', '.join(exports[name])}}};"
        parts.append(f"const {variables[name]} = (() => {{\n{body}\n}})();\n")
        return variables[name]

    for entry in entries:
        add(entry, ())
    last = entries[-1]
    return "".join(parts) + f"export const {{{', '.join(exports[last])}}} = {variables[last]};\n"
