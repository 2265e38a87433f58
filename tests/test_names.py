import ast
from collections import Counter
from pathlib import Path

import ninetynine


def public_types(path):
    for node in ast.parse(path.read_text("utf-8")).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            yield node.targets[0].id


def test_no_two_types_share_a_name():
    names = Counter(
        name
        for path in Path(ninetynine.__file__).parent.rglob("*.py")
        for name in public_types(path)
        if name[0].isupper() and not name.isupper()
    )
    assert len(names) > 200
    assert [name for name, times in names.items() if times > 1] == []
