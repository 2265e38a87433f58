"""The console's "Who needs what": the groups that the lesson's report would show at this moment."""

from msgspec import Struct

from ninetynine.learning.groups import need_groups
from ninetynine.learning.teaching import topic_notes
from ninetynine.rooms.class_needs import lean_in_reach, verdicts_on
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
    people = [
        it for it in room.people.values() if it.lesson.evidence.sums and directory.short_name(it.id)
    ]
    everyone = verdicts_on(room, people)
    return [
        NeedRow(group.key, notes.title, notes.teach, group.children, lean is not None)
        for group in need_groups(everyone)
        for notes in [topic_notes(group.topic, group.within)]
        for lean in [lean_in_reach(room, group, everyone)]
    ]
