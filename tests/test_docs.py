import re
from pathlib import Path

import typer

from ninetynine.cli.app import build
from ninetynine.game.rulebook import SHIPPED
from ninetynine.game.rulebook.effects import EFFECT_KEYS
from ninetynine.game.rulebook.keys import KEYS
from ninetynine.store.database import schema

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}


def page(name):
    return PAGES[ROOT / "docs" / name]


def commands(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, command


def test_every_command_is_listed_and_its_options_are_on_the_page_that_the_list_names():
    listed = dict(commands(typer.main.get_command(build())))
    assert len(listed) > 12
    for name, command in listed.items():
        row = re.search(rf"^\| \[[^]]*`{name}`[^]]*\]\(([^#)]*)", page("commands.md"), re.MULTILINE)
        assert row, name
        for option in command.params:
            for word in filter(None, (*option.opts, option.envvar)):
                if word.startswith(("-", "NINETY")):
                    assert re.search(rf"{word}\b", page(row[1] or "commands.md")), (name, word)


def test_every_option_of_serve_has_an_environment_variable():
    serve = typer.main.get_command(build()).commands["serve"]
    assert [option.name for option in serve.params if not option.envvar] == []


def test_every_rule_key_and_rule_set_is_documented():
    assert [
        key
        for key in (*KEYS, *EFFECT_KEYS)
        if not re.search(rf"`[^`\n]*\b{key}\b[^`\n]*`", page("house-rules.md"))
    ] == []
    assert [name for name in SHIPPED if f"`{name}`" not in page("rules.md")] == []


def test_every_table_is_in_the_list_of_what_is_stored():
    assert [name for name in schema.metadata.tables if f"`{name}`" not in page("data.md")] == []


def test_hosting_starts_with_the_one_command_and_is_short_until_the_districts_part():
    first, _ = page("hosting.md").split("## For a district")
    assert re.match(r"# .*\n\n```sh\n.*deploy/up \S+\n```", first)
    # Two screens, of 40 lines by 100 columns each.
    assert sum(1 + len(line) // 100 for line in first.splitlines()) <= 80


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    for path, text in PAGES.items():
        for file, heading in re.findall(r'(?:\]\(|src=")(?!http)([^#)"]*)#?([^)"]*)', text):
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), (path.name, file)
            titles = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.MULTILINE)
            assert not heading or heading in [
                re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in titles
            ]
    assert [path.name for path in PAGES if path.name not in PAGES[ROOT / "README.md"]] == [
        "README.md"
    ]
