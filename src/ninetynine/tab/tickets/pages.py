"""The pages of a device that plays by ticket: scanning one, and showing and sending results.

They are for children and parents. None of them leads to the owner's classes or to a report.
"""

from starlette.responses import PlainTextResponse, Response

from ninetynine.printouts.qr import qr_codes
from ninetynine.tab.tickets.bundles import Bundle
from ninetynine.tab.tickets.holder import TicketHolder
from ninetynine.tab.tickets.kept import KEPT_DAYS
from ninetynine.tickets.envelope import Fault, UnreadableError, found_in, link
from ninetynine.tickets.ticket import Ticket
from ninetynine.web.routing import Routes
from ninetynine.web.visit import Visit, download

_MOST_BYTES = 64 * 1024


def _(text: str) -> str:
    """Marks a phrase for the catalogues. These are translated here, so no script is sent them."""
    return text


_WHY_UNREADABLE: dict[Fault, str] = {
    "missing": _("That is not a ticket."),
    "too-large": _("That is too large to be a ticket."),
    "cut-short": _("Part of this ticket is missing. Scan it again, or ask for the whole link."),
    "altered": _("This ticket is damaged. Ask your teacher for another."),
    "newer": _("This ticket needs a newer Ninety-Nine. Open the site twice with the internet on."),
}


def ticket_routes(holder: TicketHolder) -> Routes:
    routes = Routes()

    def link_to(visit: Visit, results: Bundle) -> str:
        return link(visit.services.config.site or "", "results", results.data)

    def run_in(visit: Visit) -> int:
        return int(visit.request.path_params["run"], 16)

    @routes.get("/tickets", who="anyone")
    async def scan(visit: Visit) -> Response:
        await holder.tidy()
        await holder.pause()
        ticket, bundles = holder.ticket, await holder.bundles()
        visit.choose_language(ticket.language if ticket else None)
        return visit.page(
            "tickets/scan.html",
            ticket=ticket,
            held=holder.kept.held,
            kept=[it for it in bundles if it.runs[-1] in holder.kept.results],
            days=KEPT_DAYS,
        )

    @routes.post("/tickets", who="anyone", most_bytes=_MOST_BYTES)
    async def take(visit: Visit) -> Response:
        """Begin the ticket in the body's text, and answer with the address of its table."""
        visit.choose_language()
        try:
            ticket = Ticket.from_text(found_in(visit.body.decode(errors="replace"), "ticket")[0])
        except UnreadableError as error:
            return PlainTextResponse(visit.translated(_WHY_UNREADABLE[error.fault]), 400)
        await holder.take(ticket, visit.device)
        return PlainTextResponse(visit.path(holder.play_path))

    @routes.get("/tickets/hand-in", who="anyone")
    async def hand_in(visit: Visit) -> Response:
        held = holder.kept.held
        return visit.redirect(f"/tickets/results/{held.run:x}" if held else "/tickets")

    @routes.get("/tickets/results/{run:hex}", who="anyone")
    async def show_results(visit: Visit) -> Response:
        time_is_up, bundles = await holder.pause(), await holder.bundles()
        results = next((it for it in bundles if it.has(run_in(visit))), None)
        if results is None:
            return visit.redirect("/tickets")
        newest, held = results.newest, holder.kept.held
        visit.choose_language(newest.language)
        is_held = held is not None and held.run == newest.run
        visit.reads_aloud = is_held and holder.ticket is not None and holder.ticket.reads_aloud
        older = bundles[bundles.index(results) + 1 :]
        return visit.page(
            "tickets/results.html",
            results=results,
            is_held=is_held,
            time_is_up=is_held and time_is_up,
            has_others=any(not results.has(it.run) for it in holder.kept.results),
            rest=[it for it in older if newest.lesson and it.newest.lesson == newest.lesson],
            codes=qr_codes("results", results.data),
            link=link_to(visit, results),
            days=KEPT_DAYS,
        )

    @routes.get("/tickets/results/{run:hex}/file", who="anyone")
    @routes.get("/tickets/results/file", who="anyone")
    async def save_results(visit: Visit) -> Response:
        """The results that one page shows, or all that the device has, as a file of links."""
        bundles = await holder.bundles()
        if "run" in visit.request.path_params:
            chosen = [it for it in bundles if it.has(run_in(visit))]
        else:
            chosen = [it for it in bundles if it.sums]
        if not chosen:
            return visit.redirect("/tickets")
        text = "".join(f"{link_to(visit, it)}\n" for it in chosen)
        name = f"ninety-nine-results-{chosen[0].newest.run:x}.txt"
        return download(name, text.encode(), "text/plain")

    @routes.post("/tickets/results/{run:hex}/play-on", who="anyone")
    async def play_on(visit: Visit) -> Response:
        await holder.play_on(run_in(visit), visit.device)
        return visit.redirect(holder.play_path)

    @routes.post("/tickets/results/{run:hex}/finish", who="anyone")
    async def finish(visit: Visit) -> Response:
        await holder.finish(run_in(visit))
        return visit.redirect("/tickets")

    return routes
