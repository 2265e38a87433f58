"""The route that saves a teacher's comment for a pupil's page for parents."""

from sqlalchemy import Connection
from starlette.responses import PlainTextResponse, Response

from ninetynine.rosters.names import tidy
from ninetynine.store.classes.comments import LONGEST_COMMENT, comments_of, set_comment
from ninetynine.web.forms.edits import ChangedMeanwhileError, field, merge
from ninetynine.web.routes.lesson.classes import locked_pupil
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit
from ninetynine.words.messages import Message

routes = Routes()


@routes.post("/host/pupils/{pupil_id:id}/comment", who="host")
async def save_comment(visit: Visit) -> Response:
    """Save the comment. If someone else has changed it meanwhile, answer 409 with their text."""
    form = visit.form()
    if len(tidy(form.get("comment", ""))) > LONGEST_COMMENT:
        raise PageError(
            400, Message("A comment can have up to {most} characters.", most=LONGEST_COMMENT)
        )

    def keep(c: Connection) -> None:
        pupil = locked_pupil(c, visit.pupil)
        stored = {"comment": comments_of(c, pupil.class_id).get(pupil.id, "")}
        merged = merge(form, stored, [field("comment", "The comment")])
        set_comment(c, pupil.id, tidy(merged.get("comment", "")))

    try:
        await visit.db.write(keep)
    except ChangedMeanwhileError as error:
        return PlainTextResponse(error.with_theirs["comment"], error.status)
    return Response(status_code=204)
