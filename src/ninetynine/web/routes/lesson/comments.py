"""The route that saves a teacher's comment for a pupil's page for parents."""

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.store.classes.comments import LONGEST_COMMENT, comments_of, set_comment
from ninetynine.web.forms.comments import save_comment
from ninetynine.web.routes.lesson.classes import locked_pupil
from ninetynine.web.routing import Routes
from ninetynine.web.visit import Visit

routes = Routes()


@routes.post("/host/pupils/{pupil_id:id}/comment", who="host")
async def change_comment(visit: Visit) -> Response:
    def read(c: Connection) -> str:
        pupil = locked_pupil(c, visit.pupil)
        return comments_of(c, pupil.class_id).get(pupil.id, "")

    return await save_comment(
        visit, LONGEST_COMMENT, read, lambda c, text: set_comment(c, visit.pupil.id, text)
    )
