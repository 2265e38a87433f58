"""What a workshop's console tells its host to say to tables whose phones run by ticket."""

from msgspec.structs import replace
from playwright.sync_api import expect

from kit.browser import button, room_code, tap_again
from kit.editing import save_edit
from kit.site_tickets import open_a_workshop
from ninetynine.insight.workshop.run_sheets import usual_run_sheet
from ninetynine.web.forms.run_sheet_form import fields_of


def test_tables_are_told_to_press_only_for_a_step_that_is_on_their_phones(own_server, crowd, pages):
    # A saved run sheet is the next workshop's too, so the shared server must not get one.
    host = crowd.device(own_server).follow(own_server.host_link)
    console = pages.as_device(host, "/host")
    open_a_workshop(console, "Change", 2)
    sheet = usual_run_sheet()
    briefing, practice, play, *_, debrief = sheet.steps
    steps = (briefing, practice, replace(briefing, title="Coffee"), play, debrief)
    fields = fields_of(replace(sheet, steps=steps))
    save_edit(host, f"/r/{room_code(console)}/run-sheet", **fields)
    expect(console.get_by_text("Coffee").first).to_be_visible()
    panel = console.get_by_role("region", name="Tickets")

    button(console, "Seat players and deal").click()
    expect(panel).to_contain_text("“Coffee” is not on the phones, so tables press nothing for it.")
    tap_again(button(console, "Next: Coffee"))
    expect(panel).to_contain_text("The phones cannot hear you deal. Say: “Press Next step")
    expect(panel).to_contain_text("Each phone should show “Practice round”.")
    tap_again(button(console, "Seat players and deal"))
    expect(panel).to_contain_text(f"Each phone should show “{play.title}”.")
    expect(panel).to_contain_text("Press Hand in, and bring your table’s phone to me.")
