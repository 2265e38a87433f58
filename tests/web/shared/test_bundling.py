"""A player's scripts are written one for each job, and sent as one."""

import subprocess

import pytest

from ninetynine.web.bundling import bundle
from ninetynine.web.static_files import BUNDLES, _content


def test_each_module_runs_once_after_its_imports_and_keeps_its_own_names():
    modules = {
        "shared/log.js": 'const own = "log";\nexport const log = [own];\n',
        "play/a.js": 'import { log } from "../shared/log.js";\nconst own = "a";\nlog.push(own);\n'
        "export function double(it) { return 2 * it; }\n",
        "play/b.js": 'import { log } from "../shared/log.js";\n'
        'import {\ndouble as twice,\n} from "./a.js";\nconsole.log(log.join(), twice(4));\n',
    }
    script = bundle(["play/a.js", "play/b.js"], modules.__getitem__)
    node = ["node", "--input-type=module", "-"]
    ran = subprocess.run(node, input=script, capture_output=True, text=True, check=True)
    assert ran.stdout == "log,a 8\n"


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('import { a } from "./a.js";\n', "import each other: a.js > a.js"),
        ("export let a = 1;\n", "because of: export let a"),
        ('import * as b from "./b.js";\n', "because of: import"),
        ('import { b, c as d } from "./b.js";\n', "a.js imports c, which b.js does not export"),
    ],
)
def test_what_would_behave_differently_in_a_bundle_is_refused(source, fault):
    with pytest.raises(ValueError, match=fault):
        bundle(["a.js"], {"a.js": source, "b.js": "export const b = 1, c = 2;\n"}.__getitem__)


@pytest.mark.parametrize("name", BUNDLES)
def test_every_players_page_is_bundled_into_a_script_that_parses(name):
    script = _content(name)
    assert b"class Turn {" in script
    assert b"export const {connection," in script
    check = ["node", "--input-type=module", "--check"]
    assert subprocess.run(check, input=script, capture_output=True, check=False).stderr == b""
