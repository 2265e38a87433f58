"""Putting the names of a class list in the order in which they are spoken: "Ng, Mia" as "Mia Ng".

Names in Chinese, Japanese and Korean script keep the family name first. Cyrillic patronymics are
dropped.
"""

import re
from collections.abc import Sequence

from ninetynine.rosters.capitals import recased, with_capitals
from ninetynine.rosters.vocabulary import means, words_of

_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|phd)\.?", re.IGNORECASE)
_EAST_ASIAN = re.compile(
    r"[\s,，\u3005-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff66-\uff9f"
    r"\ufe00-\ufe0f\U00020000-\U0003ffff\U000e0100-\U000e01ef]+"
)


def is_east_asian(name: str) -> bool:
    """Whether the name is in Chinese, Japanese or Korean script, where the family name is first."""
    return bool(_EAST_ASIAN.fullmatch(name))


def join_name(given: str, family: str, *, east_asian_gap: str = " ") -> str:
    if is_east_asian(given + family):
        return east_asian_gap.join(filter(None, (family, given)))
    given = _without_patronymic(given) if family else given
    parts = (family, given) if _SUFFIX.fullmatch(given) and "." in given else (given, family)
    return " ".join(filter(None, parts))


def given_first(
    names: Sequence[str], *, family_first: bool, surnames: int | None, turkish: bool
) -> list[str]:
    """The names with the given name first.

    "Ng, Mia" is always turned round, and "NG Mia" is if the whole list is written so.
    `family_first` says that the header gives that order, and `surnames` is the number of words in a
    family name.
    """
    in_capitals = [parts for parts in map(_split_at_capitals, names) if parts]
    if len(in_capitals) == len(names) and any(len(family) > 2 for family, _ in in_capitals):
        return [
            f"{_without_patronymic(given)} {with_capitals(family, turkish=turkish, family=True)}"
            for family, given in in_capitals
        ]
    # A patronymic follows the given name, so it shows the order where no header does.
    last = [name for name in names if _patronymic_at(name.split()) == 2]
    if len(last) * 2 > len(names):
        family_first, surnames = True, 1
    return recased([_turned(name, family_first, surnames) for name in names], turkish=turkish)


def turned_round(name: str, surnames: int | None = 1) -> str:
    """The name with its family name moved from the front to the end.

    `surnames` is the number of words in the family name. If it is None, all but the last word move.
    """
    words = name.split()
    particles = words_of("small_particle", "other_particle")
    ends = [at for at, word in enumerate(words, 1) if word.lower() not in particles]
    end = min([*(ends[surnames - 1 :] if surnames else []), len(words) - 1])
    return " ".join(words[end:] + words[:end])


def _split_at_capitals(name: str) -> tuple[str, str] | None:
    """The family and given names of a name such as "NG Mia", or None if it is not written so."""
    words = name.replace(",", " ").split()
    end = next((at for at, word in enumerate(words) if not word.isupper()), 0)
    return (" ".join(words[:end]), " ".join(words[end:])) if end else None


def _patronymic_at(words: list[str]) -> int | None:
    if len(words) < 3:
        return None
    at = next((at for at in range(1, len(words)) if _is_patronymic(words[at])), None)
    # "оглы" and "кызы" follow the father's own name.
    return 2 if at == 3 == len(words) - 1 else at


def _without_patronymic(given: str) -> str:
    first, _, rest = given.partition(" ")
    return first if _is_patronymic(rest) else given


def _is_patronymic(word: str) -> bool:
    """Whether a Cyrillic word is a patronymic. In Latin letters it may well be a family name."""
    return bool(re.match("[Ѐ-ӿ]", word)) and means(word, "patronymic")


def _turned(name: str, family_first: bool, surnames: int | None) -> str:
    """One name with its given name first, and any suffix such as "Jr." last."""
    parts = [part.strip() for part in re.split("[,;，]", name) if part.strip()]
    if is_east_asian(name):
        return " ".join(parts)
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 2:
        parts = [_without_patronymic(parts[1]), parts[0]]
    elif len(parts) == 1:
        words = parts[0].split()
        patronymic = _patronymic_at(words)
        if patronymic == 1:
            parts = [words[0], *words[2:]]
        elif family_first:
            parts = [words[1], words[0]] if patronymic == 2 else [turned_round(parts[0], surnames)]
    else:
        return name
    return " ".join([*parts, *suffixes])
