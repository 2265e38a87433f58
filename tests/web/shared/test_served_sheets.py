"""Style sheets are written one for each job, and sent as one for each kind of page."""

import re
from pathlib import Path

import ninetynine
from ninetynine.web.static_files import _content

WEB = Path(ninetynine.__file__).parent / "web"
SHEETS = [it.relative_to(WEB / "static").as_posix() for it in (WEB / "static").rglob("*.css")]


def test_a_sheet_is_sent_with_its_imports_in_place_and_no_comments():
    assert [name for name in SHEETS if re.search(rb"@import|/\*", _content(name))] == []
    assert b".felt{" in _content("play/styles/play.css")


def test_every_sheet_is_linked_by_a_page_or_imported_by_another():
    files = [*(WEB / "templates").rglob("*.html"), *(WEB / "static").rglob("*.css")]
    text = "".join(it.read_text("utf-8") for it in files)
    assert [name for name in SHEETS if f'"{name}"' not in text] == []
