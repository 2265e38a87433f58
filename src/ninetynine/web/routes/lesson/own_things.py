"""Routes for a child's own page: picking and showing her creature, her lesson, and playing again.

A creature is the picture that goes with her name. The query's `as` is her number in the room, since
one device may play for several children. Practice is a pupil's own game with bots, which she
reaches by her personal card (`/p/`) or her class's link (`/c/`).
"""

from starlette.responses import HTMLResponse, Response

from ninetynine.bots.strategies import Strength
from ninetynine.learning.levels import Level
from ninetynine.printouts.lesson.own_lesson import own_lesson
from ninetynine.printouts.rendering import fragment
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.people import class_sync
from ninetynine.rooms.people.prizes import prizes_shown
from ninetynine.rooms.people.screens import Screen, has_own_account, people_of, people_on
from ninetynine.rooms.people.stations import child_at
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes.classes import class_by_id, present_entry, pupils_of
from ninetynine.store.classes.earned import EarnedQuery, earned_by
from ninetynine.web.routes.lesson.practice import may_use_link
from ninetynine.web.routes.shared.home import deal_with_bots
from ninetynine.web.routing import Routes
from ninetynine.web.visit import PageError, Visit, number_in
from ninetynine.words.phrases import phrase

routes = Routes()


def _child(visit: Visit, transaction: Transaction) -> int:
    """The person whom the address names. Raises RefusalError unless this device plays for her."""
    person = number_in(visit.query, "as") or 0
    screen = Screen.of_player(visit.device, person, transaction.directory)
    at_station = child_at(transaction.room, transaction.directory, screen)
    if person not in ([at_station.id] if at_station else people_of(transaction.room, screen)):
        raise RefusalError("forbidden", phrase("That is not yours to do."))
    return person


async def _classmates(visit: Visit) -> list[Pupil]:
    """The pupils of the room's class. No class has the id 0, so a room without one has none."""
    return await visit.db.read(pupils_of, visit.room.class_id or 0)


@routes.get("/r/{code:key}/creatures", who="player")
async def creatures(visit: Visit) -> Response:
    classmates = await _classmates(visit)
    free = await visit.live.run(
        lambda it: class_sync.creatures_for(it, _child(visit, it), classmates)
    )
    visit.use_asked_language()
    return HTMLResponse(fragment("lesson/creatures.html", visit.language, free=free))


@routes.post("/r/{code:key}/creatures", who="player")
async def pick_creature(visit: Visit) -> Response:
    classmates, creature = await _classmates(visit), visit.form().get("creature", "")
    await visit.live.run(
        lambda it: class_sync.pick_creature(it, _child(visit, it), creature, classmates)
    )
    return Response(status_code=204)


def _prizes_for(visit: Visit, transaction: Transaction, screen: Screen) -> EarnedQuery | None:
    """The query for the prizes that this screen may show, if it may show any."""
    room = transaction.room
    shown = prizes_shown(room, screen, has_cards=not visit.services.config.one_device)
    if shown is None or screen.person is None:
        return None
    return EarnedQuery(screen.person, has_own_account(room, screen), shown == "borne-out")


@routes.get("/r/{code:key}/own-creature", who="player")
async def own_creature(visit: Visit) -> Response:
    """The picture of her creature, with the prizes that this screen may show."""

    def look(transaction: Transaction) -> tuple[str | None, EarnedQuery | None]:
        person = _child(visit, transaction)
        screen = Screen.of_player(visit.device, person, transaction.directory)
        return transaction.directory.creature_of(person), _prizes_for(visit, transaction, screen)

    name, prizes = await visit.live.run(look)
    if name is None:
        raise PageError(404, "There is nothing at this address.")
    earned = await visit.services.summaries.read(earned_by, visit.room, prizes) if prizes else []
    drawn = fragment("lesson/own_creature.html", name=name, skills=[it.sums.skill for it in earned])
    return Response(drawn.strip(), media_type="image/svg+xml")


@routes.get("/r/{code:key}/own-lesson", who="player")
async def how_it_went(visit: Visit) -> Response:
    def holder(transaction: Transaction) -> tuple[int, Level | None, EarnedQuery | None] | None:
        room, asked_for = transaction.room, number_in(visit.query, "as")
        screen = Screen.of_player(visit.device, asked_for, transaction.directory)
        if screen.person is None or room.workshop.run_sheet or not has_own_account(room, screen):
            return None
        level = room.level_of(room.people[screen.person])
        return screen.person, level, _prizes_for(visit, transaction, screen)

    child = await visit.live.run(holder)
    if child is None:
        return HTMLResponse("")
    visit.use_asked_language()
    person, level, prizes = child
    told = await visit.services.summaries.read(
        own_lesson, visit.room, person, level, visit.language, prizes
    )
    return HTMLResponse(told)


@routes.post("/r/{code:key}/again", who="player")
async def play_again(visit: Visit) -> Response:
    """Start another game. After practice a child goes back the way she came, gaining no access.

    With the field `another`, she leaves the device where the next child can say who she is.
    """

    def look(transaction: Transaction) -> tuple[int | None, bool, str, Strength]:
        room, directory = transaction.room, transaction.directory
        person = next(iter(people_on(room, directory, visit.device)), None)
        pupil = directory.pupil_of(person.id) if person else None
        by_card = person is not None and person.identity.by_card
        return pupil, by_card, room.play.chosen_rules.name, room.settings.bot_strength

    number, by_card, rules, strength = await visit.live.run(look)
    if not visit.room.is_practice and visit.access.allows("host"):
        return await deal_with_bots(visit, name=None, rules_name=rules, strength=strength)
    one_device, is_for_another = visit.services.config.one_device, "another" in visit.form()
    if one_device and is_for_another:
        return visit.redirect("/host/practise")
    pupil = await visit.db.read(present_entry, number or 0) if visit.room.is_practice else None
    klass = await visit.db.read(class_by_id, pupil.class_id) if pupil else None
    # A practice in her old class must not lead to the card that she has in another.
    if pupil is None or klass is None or klass.id != visit.room.class_id:
        return visit.redirect("/")
    if by_card and not one_device:
        return visit.redirect("/" if is_for_another else f"/p/{pupil.code}")
    if not await may_use_link(visit, klass):
        return visit.redirect("/")
    return visit.redirect(f"/c/{klass.link}" + ("" if is_for_another else f"?pupil={pupil.id}"))
