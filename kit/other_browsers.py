"""Plays a round by pointer and keys in Firefox or WebKit, which Playwright does not drive here."""

from kit.audit import stored
from kit.firefox import ENTER
from kit.players import fitting
from kit.table_page import READ_THE_SCREEN, TablePage, card_named
from kit.waiting import eventually, step_until
from ninetynine.game.rulebook import shipped_rules

_TAB = "\ue004"
_SHOWN = "document.querySelector('iframe:not([hidden])')?.contentDocument ?? document"


def read_table(page):
    """In the site's frame, if there is one."""
    return page.evaluate(f"() => ((document) => ({READ_THE_SCREEN})())({_SHOWN})")


def take_a_step(page):
    """Says whether there was one to take."""
    screen, rules = read_table(page), shipped_rules("classroom")
    if screen["mayDraw"]:
        page.click("button", "Draw a card")
    elif not TablePage.is_choosing(screen):
        return False
    elif plays := fitting(rules, int(screen["count"]), map(card_named, screen["hand"])):
        page.click("button", next(it for it in screen["hand"] if card_named(it) == plays[0][0]))
        for key in (*str(plays[0][2]), "Call"):
            page.click("button", key)
    else:
        page.click("button", "I can't play")
    eventually(lambda: read_table(page) != screen)
    return True


def calls_in_a_served_round(page, server, host, crowd):
    """Joins at the front door, and plays with three others."""
    code = host.open_room()
    control = host.connect(code, "console")
    control.configure(deal_after=0, draws="remembered", draw_grace=0)
    page.goto(server.url)
    page.click("textbox", "Room code")
    page.type(f"{code}{_TAB}Mia{ENTER}")
    control.until(lambda view: view["people"] and "offline" not in view["people"][0])
    crowd.playing(server, code, "ABC", deals=False)
    control.do("seat-players")
    step_until(lambda: take_a_step(page), lambda: read_table(page)["outcome"])
    return [call for call in stored(server.data, code)[1] if call.person == 1]
