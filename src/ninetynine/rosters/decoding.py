"""From a text file's bytes to its letters.

A class list has too few accents for statistical detectors, so old code pages are told apart by
which one spells names that could exist.
"""

import codecs
import re

from ninetynine.rosters.limits import RosterError, UnclearEncodingError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# What Excel writes for "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)", the likeliest first.
_CODE_PAGES = ("cp1252", "mac_roman", "cp850", "cp1250")
_SAMPLE = 50_000
_SMALL = "a-zß-öø-ÿœšžąćčďęěłńňőřśşťůűźż"
_CAPITAL = "À-ÖØ-ÞŒŠŽĄĆČĎĘĚŁŃŇŐŘŚŞŤŮŰŹŻ"
_LETTER = f"A-Z{_SMALL}{_CAPITAL}"
_ACCENTED = f"(?![a-zA-Z])[{_LETTER}]"
_SYMBOL = f"[^\\x00-\\x7f{_LETTER}’´\u00a0°ºª]"
_MISSPELLINGS = re.compile(
    "|".join(
        (
            f"(?<=[{_LETTER}]){_SYMBOL}|{_SYMBOL}(?=[{_LETTER}])|{_SYMBOL}(?={_SYMBOL})",
            f"(?<=[{_SMALL}])[{_CAPITAL}]",
            f"(?<=[{_LETTER}])[{_CAPITAL}](?=[{_SMALL}])",
            f"(?!ß)(?=[{_SMALL}]){_ACCENTED}(?=[A-Z])",
            f"(?<=[A-Z]{{2}})(?!ß)(?=[{_SMALL}]){_ACCENTED}",
            f"(?<=[A-Z])[{_CAPITAL}](?=[A-Z][a-z])",
            "(?<=[a-z]{2})[’´\u00a0](?=[a-rt-z])",
            "(?<=[b-df-hj-np-tv-zB-DF-HJ-NP-TV-Z])[šž](?=[b-df-hj-np-tv-z])",
            f"(?<={_ACCENTED}{_ACCENTED}){_ACCENTED}",
        )
    )
)


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file. Raises `RosterError` if it is not text, or its letters are unclear."""
    encoding = encoding or _unicode_form(data)
    if encoding:
        try:
            return data.decode(encoding)
        except LookupError:
            raise RosterError(f"There is no text encoding called {encoding!r}.") from None
        except ValueError:
            raise RosterError(f"The file is damaged, or is not {encoding} text.") from None
    sample = data[:_SAMPLE]
    if len(re.findall(rb"[\x01-\x08\x0e-\x19]", sample)) > max(1, len(sample) // 100):
        raise RosterError("The file is not a list of names. Use CSV, TSV, text, xlsx, xls or ods.")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return _in_likeliest_code_page(data)


def _unicode_form(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) > min(len(data), _SAMPLE) / 16 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _in_likeliest_code_page(data: bytes) -> str:
    sample = b" ".join([word for word in data.split() if not word.isascii()])[:_SAMPLE]
    misspelt = {
        page: len(_MISSPELLINGS.findall(sample.decode(page, "replace"))) for page in _CODE_PAGES
    }
    page = min(misspelt, key=misspelt.__getitem__)
    accents = len(re.findall(rb"[\x80-\xff]", sample))
    other_script = len(re.findall(rb"[\x80-\xff]{4}", sample)) * 8 >= accents
    if other_script or misspelt[page] > max(1, accents / 4):
        raise UnclearEncodingError(
            "The file's text encoding is unclear, so names would be misspelt. "
            "Save it as “CSV UTF-8” or xlsx."
        )
    return data.decode(page, "replace")
