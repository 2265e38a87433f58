"""Escaping text in a CSV file so that no spreadsheet runs it as a formula, and undoing the escape.

Whoever opens the file chooses its separator, and quotation marks protect a cell only under the
separator that they were written for. So a cell may begin after any space or punctuation mark.
"""

import re
import unicodedata

_SIGN = "[-=+@＝＋－＠]"
_BEFORE_A_SIGN = re.compile(f"(?={_SIGN})")
_APOSTROPHE_BEFORE_A_SIGN = re.compile(f"'(?={_SIGN})")


def escape_formulas(text: str) -> str:
    """Put an apostrophe wherever a formula could begin. The hyphen of `Mary-Jo` needs none."""
    return _BEFORE_A_SIGN.sub(lambda at: "'" if _may_begin_a_cell(at) else "", text)


def unescape_formulas(text: str) -> str:
    return _APOSTROPHE_BEFORE_A_SIGN.sub(lambda at: "" if _may_begin_a_cell(at) else "'", text)


def _may_begin_a_cell(sign: re.Match[str]) -> bool:
    """Whether a cell could begin at this match: it does not follow a letter, accent or digit."""
    at = sign.start()
    return at == 0 or unicodedata.category(sign.string[at - 1])[0] not in "LMN"
