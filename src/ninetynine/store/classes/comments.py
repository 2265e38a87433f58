"""The comments that a teacher writes on her pupils' pages for parents."""

from sqlalchemy import Connection, select, update

from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.database import schema

LONGEST_COMMENT = 300
"""The most characters that fit on the page."""

_pupils = schema.pupils.c


def comments_of(c: Connection, class_id: int) -> dict[int, str]:
    """The comments by pupil. One who has never had any takes that of a pupil merged into her."""
    query = select(_pupils.id, _pupils.comment).where(_pupils.class_id == class_id)
    own = {pupil: comment for pupil, comment in c.execute(query) if comment is not None}
    return {
        to: own[pupil] for pupil, to in merged_pupils(c, class_id).items() if pupil in own
    } | own


def set_comment(c: Connection, pupil: int, comment: str) -> None:
    c.execute(update(schema.pupils).where(_pupils.id == pupil).values(comment=comment))
