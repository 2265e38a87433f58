"""The SQL conditions on stored calls that every report shares, so that all of them agree.

A call is the count that a player announces, and each one is a row of the table `calls`.
"""

from sqlalchemy import and_, func

from ninetynine.rooms.report_rows import FIRST_CALLS, NO_ROUND
from ninetynine.store.database import schema

_calls, _people = schema.calls.c, schema.people.c

RIGHT_CALLS = func.count().filter(_calls.call == _calls.result)
"""The number of right calls in a group. A call is right if it equals the result of its sum.

Having no slips is not enough: a mistaken "I can't play" has no slips, and no count either.
"""
IS_UNAIDED = and_(_calls.kind.in_(FIRST_CALLS), ~_calls.helped)
"""True for a first attempt at a sum that was made without help."""
IS_IN_PLAY = _calls.table != NO_ROUND
"""True for any call but those of the quick sums that find a level."""
IS_CALLER = and_(_people.room == _calls.room, _people.person == _calls.person)
"""The condition that joins a call to the row of `people` for whom it counts."""
