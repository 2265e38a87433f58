"""Giving ordinary capitals to names that a class list has all in one letter case, such as "MIA NG".

Turkish needs care, because its capital I is the capital of a dotless ı.
"""

import re
from collections.abc import Sequence

from ninetynine.rosters.vocabulary import words_of

_TURKISH = re.compile("[İıĞğŞş]")
_NEVER_TURKISH = re.compile("[QWXqwx]|[AEIOU]I|I[AEOU]|[CT]H")


def is_turkish(names: Sequence[str]) -> bool:
    """Whether at least a third of the names have letters that are typical of Turkish."""
    return sum(bool(_TURKISH.search(name)) for name in names) * 3 >= max(len(names), 1)


def recased(names: Sequence[str], *, turkish: bool, family: bool = False) -> list[str]:
    """The names with ordinary capitals, if the list is all in one case.

    In a list of mixed case, "AJ" and "bell" are meant, so only longer names in capitals are
    changed. `family` says that these are family names, which may begin with a small "de" or "van".
    """
    whole = "".join(names).replace("ß", "")
    in_one_case = whole.isupper() or whole.islower()
    return [
        with_capitals(name, turkish=turkish, family=family)
        if in_one_case or (name.isupper() and len(name) > 3)
        else name
        for name in names
    ]


def with_capitals(name: str, *, turkish: bool, family: bool) -> str:
    """One name with ordinary capitals.

    `turkish` says that the list as a whole is Turkish, but the name's own letters count for more.
    """
    turkish = (turkish or is_turkish([name])) and not _NEVER_TURKISH.search(name)
    words = name.split()
    return " ".join(
        word.lower()
        if word.lower() in words_of("small_particle") and (family or at > 0) and at < len(words) - 1
        else _capitalised(word, turkish)
        for at, word in enumerate(words)
    )


def _capitalised(word: str, turkish: bool) -> str:
    if word.upper() in ("II", "III", "IV"):
        return word.upper()
    if re.search(r"[\d=<>@]", word):
        return word
    word = re.sub(r"\Bİ", "i", word)
    if turkish:
        word = re.sub(r"\bi", "İ", re.sub(r"\BI", "ı", word))
    return re.sub(r"\bMc(\w)", lambda start: f"Mc{start[1].upper()}", word.title())
