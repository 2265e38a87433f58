"""The box in which a host types her own comment on a page to print, which saves as she types.

`static/shared/comments.js` sends it, with the text that the page showed in the field `had`.
"""

from collections.abc import Callable

from sqlalchemy import Connection
from starlette.responses import PlainTextResponse, Response

from ninetynine.rosters.names import tidy_lines
from ninetynine.web.forms.edits import ChangedMeanwhileError, field, merge
from ninetynine.web.visit import PageError, Visit
from ninetynine.words.messages import Message

_MOST_PARAGRAPHS = 4


async def save_comment(
    visit: Visit,
    longest: int,
    read: Callable[[Connection], str],
    write: Callable[[Connection, str], None],
) -> Response:
    """Save the comment. If someone else has changed it meanwhile, answer 409 with their text.

    `read` must lock whatever the comment belongs to.
    """
    form = visit.form()
    comment = tidy_lines(form.get("comment", ""))
    if len(comment) > longest:
        raise PageError(400, Message("A comment can have up to {most} characters.", most=longest))
    if len(comment.splitlines()) > _MOST_PARAGRAPHS:
        raise PageError(
            400, Message("A comment can have up to {most} paragraphs.", most=_MOST_PARAGRAPHS)
        )

    def keep(c: Connection) -> None:
        merged = merge(form, {"comment": read(c)}, [field("comment", "The comment")])
        write(c, tidy_lines(merged.get("comment", "")))

    try:
        await visit.db.write(keep)
    except ChangedMeanwhileError as error:
        return PlainTextResponse(error.with_theirs["comment"], error.status)
    return Response(status_code=204)
