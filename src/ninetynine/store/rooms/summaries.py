"""Stores the comments that a facilitator writes on a workshop's summary for the client.

They belong to the room, and not to its run sheet, so that they never reach another client.
"""

from sqlalchemy import Connection, delete, insert, select

from ninetynine.store.database import schema

LONGEST_COMMENT = 600
"""The most characters that fit on the page."""

_summaries = schema.summaries.c


def comment_of(c: Connection, room: int) -> str:
    return c.scalar(select(_summaries.comment).where(_summaries.room == room)) or ""


def set_comment(c: Connection, room: int, comment: str) -> None:
    c.execute(delete(schema.summaries).where(_summaries.room == room))
    if comment:
        c.execute(insert(schema.summaries).values(room=room, comment=comment))
