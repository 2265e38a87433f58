"""An erased person's supports go from the log, and nobody else's do."""

import pytest
from sqlalchemy import update

from kit.rooms import dealt
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.pupils import Supports
from ninetynine.store.backups import copying
from ninetynine.store.database import schema
from ninetynine.store.erasing import erasing
from ninetynine.store.rooms.log import read_log

HERS = Supports(automatic_draws=True, own_sums=False, language="ar", spoken=True, untimed=True)
HIS = Supports(language="fr")


def supports_ever(c, room, person):
    """All that the seat has had at any point of the log."""
    log = read_log(c, room)
    states = (load(log[:end]).people.get(person) for end in range(1, len(log) + 1))
    return {it.lesson.supports for it in states if it}


def erase(c, room, person):
    erasing.erase_person(c, room, person)
    while erasing.purge_some(c):
        pass


def test_the_log_replays_to_the_same_game_without_her_supports(database):
    hall = dealt().do(cmd.Support(1, HERS, None)).do(cmd.Support(2, HIS, None))
    hall.finish_round()
    room = hall.store(database).id
    with database.writing() as c:
        erase(c, room, 1)
        assert supports_ever(c, room, 1) == {Supports()}
        replayed = load(read_log(c, room))
    assert replayed.people[2].lesson.supports == HIS
    assert replayed.tables[1].round.count == hall.table.round.count
    assert [it.play.results for it in replayed.people.values()] == [
        it.play.results for it in hall.room.people.values()
    ]


@pytest.mark.parametrize("his", [HIS, HERS, Supports()])
def test_her_supports_go_from_the_seat_that_she_had_before_names_were_swapped(his, database):
    hall = dealt().do(cmd.Support(1, HERS, None)).do(cmd.Support(2, his, None))
    before = len(hall.entries)
    room = hall.do(cmd.Swap((1, 2))).store(database).id
    with database.writing() as c:
        erase(c, room, 2)
        log = read_log(c, room)
    then, now = load(log[:before]).people, load(log).people
    assert (then[1].lesson.supports, then[2].lesson.supports) == (Supports(), his)
    assert (now[1].lesson.supports, now[2].lesson.supports) == (his, Supports())


def test_a_backup_made_before_the_log_is_rewritten_lacks_them_too(database, tmp_path):
    room = dealt().do(cmd.Support(1, HERS, None)).store(database).id
    with database.writing() as c:
        erasing.erase_person(c, room, 1)
    copying.backup(database, tmp_path / "backup")
    with copying.opened(tmp_path / "backup", "") as copy:
        assert supports_ever(copy, room, 1) == {Supports()}


def test_a_damaged_entry_does_not_stop_an_erasure(database):
    room = dealt().do(cmd.Support(1, HERS, None)).store(database).id
    with database.writing() as c:
        c.execute(update(schema.entries).where(schema.entries.c.seq == 2).values(events='"marked"'))
        erase(c, room, 1)
        assert not any('"ar"' in it.events for it in read_log(c, room))
