"""What the headers of class lists mean, in English, Spanish, French and German."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ninetynine.rosters.names import without_accents


class Holds(Enum):
    NAME = auto()
    FAMILY_FIRST = auto()
    GIVEN = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    SCHOOL_ID = auto()
    CLASS = auto()
    ROLE = auto()
    STATUS = auto()
    EMAIL = auto()
    ATTENDANCE = auto()
    SOMETHING_ELSE = auto()


class Header(NamedTuple):
    holds: Holds
    rank: int
    """Of two columns that hold the same thing, the lower rank is the better."""


_PUPIL = (
    "(?:student|pupil|child|children|learner|participant|attendee|member|person"
    "|alumn[oa]a?|alumnado|estudiante|participante|eleve|etudiante?|enfant|apprenant"
    "|schue?ler(?:in|innen)?|kind|kinder|teilnehmer(?:in|innen)?|teilnehmende)s?"
)
_GIVEN = "(?:first|given|fore|christian|f)names?|first|given|prenoms?|vornamen?|nombredepila"
_FAMILY = (
    "(?:last|family|sur|l)names?|last|family|apellidos?|nomdefamille|nachnamen?|familienname|zuname"
)
_NAME = "names?|namen|nombres?|noms?"
_AND = "(?:and|y|et|und)?"
_NUMBER = "(?:number|num|no|nr|nummer|numero|n)"


def _of_pupil(words: str) -> str:
    return f"(?:{_PUPIL})?(?:{words})(?:(?:of|del?|dela|du|des|der)?{_PUPIL})?"


# The first that fits settles a header's meaning.
_MEANINGS = [
    (holds, re.compile(pattern))
    for holds, pattern in (
        (Holds.GIVEN, _of_pupil(_GIVEN)),
        (Holds.GIVEN, _of_pupil(f"(?:preferred|legal)(?:{_GIVEN})|rufname|primernombre")),
        (Holds.FAMILY, _of_pupil(f"{_FAMILY}|primerapellido|1erapellido|apellido(?:1|paterno)")),
        (Holds.FAMILY, _of_pupil(f"(?:preferred|legal)(?:{_FAMILY})|nomdusage")),
        (Holds.SECOND_FAMILY, _of_pupil("(?:segundo|2o?)apellido|apellido(?:2|materno)")),
        (Holds.NAME, f"{_PUPIL}(?:{_NAME})|(?:{_NAME})(?:of|del?|dela|du|des|der)?{_PUPIL}"),
        (Holds.NAME, _of_pupil("fullnames?|nombrecompleto|nomcomplet|vollstae?ndigername")),
        (Holds.NAME, _of_pupil(f"(?:{_GIVEN}|nombres?|vor){_AND}(?:{_FAMILY}|{_NAME})")),
        (Holds.FAMILY_FIRST, _of_pupil(f"(?:{_FAMILY}|{_NAME}){_AND}(?:{_GIVEN}|nombres?)")),
        (Holds.NAME, _NAME),
        (Holds.NAME, _PUPIL),
        (Holds.NAME, "(?:display|preferred|your|sortable)name|anzeigename|nameoriginalname"),
        (Holds.SCHOOL_ID, f"{_PUPIL}{_NUMBER}|{_NUMBER}(?:de?l?)?{_PUPIL}|sis(?:user)?id"),
        (Holds.SCHOOL_ID, f"identifier|(?:id|admission|adm){_NUMBER}|localid|upn|ine|nia"),
        (Holds.SCHOOL_ID, f"{_PUPIL}id|id(?:de?l?)?{_PUPIL}|matricul[ae]|matrikelnummer"),
        (Holds.SCHOOL_ID, "sourcedid|id|identifiant|identificador"),
        (Holds.SCHOOL_ID, "schoolid"),
        (Holds.CLASS, "class(?:name|room)?|homeroom|reg(?:group)?|form|clase|classe|klasse"),
        (Holds.CLASS, "section|seccion|group|grupo|groupe|gruppe|lerngruppe|division|unidad"),
        (Holds.CLASS, "grades?(?:level)?|year(?:group)?|curso|grado|niveau|jahrgang|stufe"),
        (Holds.ROLE, "role|rol|rolle|usertype"),
        (Holds.STATUS, "(?:enroll?ment)?status|estado|statut"),
        (
            Holds.EMAIL,
            "(?:user|adresse)?e?mail(?:address|adresse)?|correo(?:electronico)?|courriel",
        ),
        (
            Holds.ATTENDANCE,
            "(?:first|last)?(?:join|leave)(?:time)?|(?:inmeeting|total)?duration(?:minutes)?"
            "|duracion|duree|dauer|horade(?:entrada|salida)|heured(?:arrivee|edepart)"
            "|(?:beitritts|austritts)zeit|ersterbeitritt|primeraentrada|premiereparticipation",
        ),
        (
            Holds.SOMETHING_ELSE,
            f"{_NUMBER}|dob|dateofbirth|birth(?:date|day)|age|gender|sex[oe]?|password|username"
            "|geburtsdatum|geschlecht|datedenaissance|fechadenacimiento|notes?|middlename",
        ),
    )
]
_ANY_MEANING = re.compile("|".join(words.pattern for _, words in _MEANINGS))
_NAMING = {Holds.NAME, Holds.FAMILY_FIRST, Holds.GIVEN, Holds.FAMILY}
_LONGEST_HEADER = 60


def word_key(cell: str) -> str:
    """A cell's letters and digits alone, so that "First_Name" and "first name" are equal."""
    return re.sub(r"[\W_]", "", without_accents(cell.casefold().replace("º", "o")))


def header(cell: str) -> Header | None:
    if not 0 < len(cell) <= _LONGEST_HEADER:
        return None
    key = word_key(re.sub(r"\(.*\)", "", cell.replace("#", "no")))
    if not _ANY_MEANING.fullmatch(key):
        return None
    return next(
        Header(holds, rank) for rank, (holds, words) in enumerate(_MEANINGS) if words.fullmatch(key)
    )


def header_strength(cells: Sequence[str]) -> int:
    """How surely a row heads a list of names: from 0, not at all, to 3."""
    found = [meaning.holds for meaning in map(header, cells) if meaning]
    naming = _NAMING.intersection(found)
    if not naming:
        return 0
    return 3 if len(naming) > 1 else min(len(found), 2)
