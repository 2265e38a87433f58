"""Routes that set a class's level, and its pupils' levels, supports and creatures.

A level is a rule set of a certain difficulty, and a pupil has her class's unless she is given her
own. Supports are how a lesson is adapted for her, such as spoken prompts, and a creature is the
picture that goes with her name. Each form carries the values that it showed in the field `had`, so
that `merge` can keep what someone else has saved since.
"""

from functools import partial
from typing import Literal

from sqlalchemy import Connection
from starlette.responses import Response

from ninetynine.game.rulebook import shipped_rules
from ninetynine.learning.levels import Level, level_named
from ninetynine.live.practice import update_practice
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.clock import IDLE_LIMIT_MS
from ninetynine.rooms.creatures import CREATURES, free_creatures
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes import class_settings
from ninetynine.store.classes.classes import pupils_of, whole_names
from ninetynine.store.rooms.rooms import open_rooms_of_class, room_by_code
from ninetynine.web.forms import class_forms
from ninetynine.web.forms.edits import Fields, asking_about_clashes, field, merge
from ninetynine.web.routes.lesson.classes import (
    back_to_class,
    back_to_pupil,
    locked_class,
    locked_pupil,
    need_in_use,
    update_open_lessons,
)
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit
from ninetynine.words.catalogues import LANGUAGES

routes = Routes()


_NO_SEAT = 0
"""A `Mark` names a person in a room. These go straight to a stored pupil, so they name nobody."""


def _level(name: str) -> Level:
    level = level_named(name)
    if level is None:
        raise PageError(400, "There is no such level.")
    return level


@routes.post("/host/classes/{class_id:id}/level", who="host")
@asking_about_clashes
async def set_class_level(visit: Visit) -> Response:
    class_id = visit.klass.id

    def keep(c: Connection) -> Level | None:
        klass = locked_class(c, class_id)
        need_in_use(klass)
        stored = class_forms.level_fields(klass, class_settings.lesson_setup(c, class_id).rules)
        form = merge(visit.form(), stored, class_forms.level_parts(klass))
        if form.get("level") == stored["level"]:
            return None
        level = _level(form.get("level", ""))
        class_settings.set_class_level(c, class_id, level, visit.now())
        return level

    if level := await visit.db.write(keep):
        for lesson in await visit.db.read(
            open_rooms_of_class, class_id, visit.now() - IDLE_LIMIT_MS
        ):
            await visit.services.rooms.get(lesson.id).run(partial(_play_level, level))
        await update_practice(visit.db, visit.services.rooms, class_id)
    return back_to_class(visit, "#levels")


def _play_level(level: Level, transaction: Transaction) -> None:
    room = transaction.room
    if room.play.stage != "ended" and room.settings.is_lesson and room.lesson.class_level != level:
        # `recalled` says that the rules come from the class, and were not chosen in the room.
        transaction.decide(cmd.SetRules(shipped_rules(level), recalled=True))


@routes.post("/host/classes/{class_id:id}/moves", who="host", most_bytes=64 * 1024)
async def move_pupils(visit: Visit) -> Response:
    """Change pupils' levels, as Tomorrow or a report proposed.

    The form's `moves` lists pupil ids and levels, as in `12:twenty 15:ten`. Its `room` is the code
    of the lesson whose report to go back to, unless `back` is `tomorrow`. A clash is only reported:
    `asking_about_clashes` would send the merged fields again, and those are keyed by pupil, with no
    `moves`.
    """
    form, class_id = visit.form(), visit.klass.id
    pairs = (move.partition(":") for move in form.get("moves", "").split())
    levels = {pupil: _level(level) for pupil, _, level in pairs}

    def move(c: Connection) -> None:
        klass, pupils = locked_class(c, class_id), pupils_of(c, class_id)
        need_in_use(klass)
        stored = {str(it.id): it.level or klass.level for it in pupils}
        parts = [
            field(str(pupil), f"{name}’s level", class_forms.LEVEL_WORDS)
            for pupil, name in whole_names(c, pupils).items()
            if str(pupil) in levels
        ]
        merged = merge({**levels, "had": form.get("had", "")}, stored, parts)
        for pupil in pupils:
            if name := merged.get(str(pupil.id)):
                # An empty level has her follow the class's.
                mark = cmd.Mark(_NO_SEAT, level="" if name == klass.level else _level(name))
                class_settings.mark_pupil(c, pupil.id, mark, visit.now())

    await visit.db.write(move)
    await update_open_lessons(visit, class_id)
    if form.get("back") == "tomorrow":
        return visit.redirect(f"/host/classes/{class_id}/tomorrow")
    code = form.get("room", "")
    room = await visit.db.read(room_by_code, code) if code.isalnum() else None
    is_of_class = room is not None and room.class_id == class_id
    return visit.redirect(
        f"/r/{code}/report" if is_of_class else f"/host/classes/{class_id}/report"
    )


@routes.post("/host/pupils/{pupil_id:id}/supports", who="host")
@asking_about_clashes
async def set_supports(visit: Visit) -> Response:
    await visit.db.write(_keep_supports, visit.pupil, visit.form(), visit.now())
    await update_open_lessons(visit, visit.klass.id)
    return back_to_pupil(visit, visit.pupil.id)


def _keep_supports(c: Connection, pupil: Pupil, sent: Fields, now: int) -> None:
    pupil = locked_pupil(c, pupil)
    need_in_use(locked_class(c, pupil.class_id), pupil)
    stored = class_forms.supports_fields(pupil)
    form = merge(sent, stored, class_forms.supports_parts(pupil))
    changed = {it: form.get(it, "") for it in stored if form.get(it, "") != stored[it]}
    language, level = changed.get("language"), changed.get("level")
    creature = changed.get("creature") or None
    if language not in (None, "", *LANGUAGES) or creature not in (None, *CREATURES):
        raise PageError(400, "Choose a language and a creature from the lists.")

    def switch(name: str) -> bool | None:
        return bool(changed[name]) if name in changed else None

    # In a `Mark`, None leaves a value as it is, and "" puts her back on the class's level.
    new_level: Literal[Level, ""] | None = None
    if level is not None:
        new_level = _level(level) if level else ""
    mark = cmd.Mark(
        _NO_SEAT,
        level=new_level,
        language=language,
        automatic_draws=switch("automatic_draws"),
        own_sums=switch("own_sums"),
        spoken=switch("spoken"),
        untimed=switch("untimed"),
    )
    taken = [it.creature for it in pupils_of(c, pupil.class_id) if it.creature]
    if creature not in (None, *free_creatures(taken)):
        raise PageError(409, "Another pupil has just picked that creature. Nothing was saved.")
    class_settings.mark_pupil(c, pupil.id, mark, now)
    if "creature" in changed:
        class_settings.set_creature(c, pupil.id, creature)


@routes.post("/host/classes/{class_id:id}/picture", who="host")
async def start_a_new_picture(visit: Visit) -> Response:
    """Clear the class's picture, which gains a piece for each goal that the class reaches."""
    await visit.db.write(class_settings.start_a_new_picture, visit.klass.id)
    return back_to_class(visit)
