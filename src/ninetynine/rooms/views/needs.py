"""The console's "Who needs what": the groups that the lesson's report would show at this moment."""

from msgspec import Struct

from ninetynine.learning.groups import need_groups
from ninetynine.learning.pace import class_pace
from ninetynine.learning.teaching import topic_notes
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.state.room import Room


class NeedRow(Struct):
    """One thing to teach, and the people who need it."""

    topic: str
    title: str
    teach: str
    people: list[int]
    has_example: bool


def need_rows(room: Room, directory: Directory) -> list[NeedRow]:
    """A row for each group, among the children who have done a sum in this room."""
    judged = {
        person.id: person.lesson.evidence.judged(room.level_of(person))
        for person in room.people.values()
        if person.lesson.evidence.sums and directory.short_name(person.id)
    }
    pace = {**room.lesson.earlier_pace, **class_pace(hers for _, hers in judged.values())}
    groups = need_groups({who: verdicts.beside(pace) for who, (verdicts, _) in judged.items()})
    return [
        NeedRow(group.key, notes.title, notes.teach, group.children, group.example is not None)
        for group in groups
        for notes in [topic_notes(group.topic, group.within)]
    ]
