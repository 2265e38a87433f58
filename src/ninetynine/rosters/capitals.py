"""Ordinary capitals for names that a list has all in one letter case."""

import re
from collections.abc import Sequence

from ninetynine.rosters.vocabulary import words_of

_TURKISH = re.compile("[İıĞğŞş]")
_NEVER_TURKISH = re.compile("[QWXqwx]|[AEIOU]I|I[AEOU]|[CT]H")


def is_turkish(names: Sequence[str]) -> bool:
    return sum(bool(_TURKISH.search(name)) for name in names) * 3 >= max(len(names), 1)


def recased(names: Sequence[str], *, turkish: bool, family: bool = False) -> list[str]:
    """Give capitals to a list that is all in one case. In any other, "AJ" and "bell" are meant."""
    whole = "".join(names).replace("ß", "")
    in_one_case = whole.isupper() or whole.islower()
    return [
        with_capitals(name, turkish=turkish, family=family)
        if in_one_case or (name.isupper() and len(name) > 3)
        else name
        for name in names
    ]


def with_capitals(name: str, *, turkish: bool, family: bool) -> str:
    """`turkish` is said of the list. A name's own letters count for more."""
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
