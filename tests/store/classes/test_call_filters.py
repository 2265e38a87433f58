"""What the reports' queries count as a right call."""

from msgspec.structs import replace
from sqlalchemy import select

from kit.rooms import dealt
from ninetynine.store.classes.call_filters import RIGHT_CALLS
from ninetynine.store.database import schema


def test_a_mistaken_i_cant_play_has_no_slips_and_is_still_not_right(database):
    hall = dealt()
    hall.play()
    [right] = hall.calls
    hall.calls += [
        replace(right, number=1001, call=right.result + 1, slips=("off-by-one",)),
        replace(right, number=1002, kind="cant-play", call=None),
    ]
    hall.store(database)
    with database.reading() as c:
        assert c.scalar(select(RIGHT_CALLS).select_from(schema.calls)) == 1
