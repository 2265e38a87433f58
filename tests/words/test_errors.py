"""An error is a phrase with values, so that it can be translated. This sweeps the source for it."""

import ast
import pickle
import re
from pathlib import Path

import pytest

import ninetynine
from ninetynine.words.messages import Message, MessageError

SOURCE = Path(ninetynine.__file__).parent
PLACEHOLDER = re.compile(r"\{(\w*)(?:[!:][^{}]*)?\}")
BUILT = "text is built"
MISMATCH = "placeholders and keywords differ"


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def error_names(trees):
    """`MessageError`, every class that derives from it, and the command line's `fail`."""
    classes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    names = {"MessageError", "fail"}
    while more := {cls.name for cls in classes if names & set(map(name_of, cls.bases))} - names:
        names |= more
    return names


def is_literal(node, kind):
    return isinstance(node, ast.Constant) and isinstance(node.value, kind)


def builds_text(node, is_value=False):
    """Whether the expression builds a string. In a message's value, `a + b` may be arithmetic."""
    if isinstance(node, ast.JoinedStr):
        return True
    if isinstance(node, ast.Call) and name_of(node.func) == "Message":
        return False  # The sweep comes to it separately.
    if isinstance(node, ast.Call) and name_of(node.func) in ("format", "format_map"):
        return True
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Mod):
        sides = node.left, node.right
        if any(is_literal(side, str) for side in sides):
            return True
        if not is_value and not any(is_literal(side, int) for side in sides):
            return True
    return any(builds_text(child, is_value) for child in ast.iter_child_nodes(node))


def phrases_in(node):
    """The literal strings that an expression may give."""
    if isinstance(node, ast.IfExp):
        return phrases_in(node.body) + phrases_in(node.orelse)
    if isinstance(node, ast.Call) and name_of(node.func) == "phrase":
        return phrases_in(node.args[0])
    return [node.value] if is_literal(node, str) else []


def placeholders(text):
    return set(PLACEHOLDER.findall(text.replace("{{", "").replace("}}", "")))


def calls_in(scope, outer):
    """Each call, with the expressions that are assigned to each name that it can see."""
    nodes, functions = [scope], []
    for node in nodes:
        for child in ast.iter_child_nodes(node):
            is_function = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef)
            (functions if is_function else nodes).append(child)
    assigned = {}
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            assigned.setdefault(node.targets[0].id, []).append(node.value)
    visible = outer | assigned
    yield from ((node, visible) for node in nodes if isinstance(node, ast.Call))
    for function in functions:
        yield from calls_in(function, visible)


def faults_in(tree, errors):
    for call, assigned in calls_in(tree, {}):
        is_message = name_of(call.func) == "Message"
        if not is_message and name_of(call.func) not in errors:
            continue
        texts, values = (
            [
                meaning
                for node in nodes
                for meaning in (assigned.get(node.id, []) if isinstance(node, ast.Name) else [node])
            ]
            for nodes in (call.args, [keyword.value for keyword in call.keywords])
        )
        if any(map(builds_text, texts)) or any(builds_text(value, is_message) for value in values):
            yield call.lineno, BUILT
        keywords = {keyword.arg for keyword in call.keywords} if is_message else set()
        phrases = [phrase for text in texts for phrase in phrases_in(text)]
        if None not in keywords and any(placeholders(phrase) != keywords for phrase in phrases):
            yield call.lineno, MISMATCH


def test_every_error_is_a_whole_phrase_whose_placeholders_are_its_values():
    trees = {path: ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py")}
    errors = error_names(trees.values())
    assert {"RulesError", "UnclearColumnsError"} <= errors
    faults = [
        f"{path.relative_to(SOURCE)}:{line}: {fault}"
        for path in sorted(trees)
        for line, fault in faults_in(trees[path], errors)
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("code", "faults"),
    [
        ('TableError(f"No table {n}.")', [BUILT]),
        ('TableError("No table {}.".format(n))', [BUILT]),
        ('TableError("No table %d." % n)', [BUILT]),
        ("tables.TableError(start + hint)", [BUILT]),
        ('TableError(reason=f"No table {n}.")', [BUILT]),
        ('def check(n):\n    text = f"No table {n}."\n    raise TableError(text)', [BUILT]),
        ('Message(f"No table {n}.")', [BUILT]),
        ('Message("No table. {hint}", hint="Try " + other)', [BUILT]),
        ('Message("No table {number}.", n=n)', [MISMATCH]),
        ('Message("No table {number}.")', [MISMATCH]),
        ('Message(phrase("No table."), number=n)', [MISMATCH]),
        ('TableError("No table {number}.")', [MISMATCH]),
        ('TableError(Message("No table {n:,} in {{ set = 9 }}.", n=first + more))', []),
        ('TableError("Write {add = 1}.")', []),
        ('TypeError(f"Only a programmer meets {this}.")', []),
    ],
)
def test_the_sweep_catches_each_way_of_building_a_sentence(code, faults):
    tree = ast.parse(
        f"class RoomError(MessageError): ...\nclass TableError(RoomError): ...\n{code}"
    )
    assert [fault for _, fault in faults_in(tree, error_names([tree]))] == faults


TOO_HIGH = Message("{count} is too high.", count=100)


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (ninetynine.IllegalMoveError("call", TOO_HIGH), "100 is too high."),
        (ninetynine.MalformedMoveError(TOO_HIGH), "100 is too high."),
        (ninetynine.RecordError(TOO_HIGH), "100 is too high."),
        (ninetynine.RulesError(TOO_HIGH, "limit"), "limit: 100 is too high."),
        (ninetynine.SimulationError(TOO_HIGH), "100 is too high."),
    ],
)
def test_a_public_error_is_a_value_error_that_crosses_processes_whole(error, text):
    copy = pickle.loads(pickle.dumps(error))
    assert isinstance(copy, ValueError) and isinstance(copy, MessageError)
    assert str(copy) == str(copy.message) == text
    assert error.args[-1] == text
    assert repr(vars(copy)) == repr(vars(error))
