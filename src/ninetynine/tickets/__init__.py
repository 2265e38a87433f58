"""Tickets and results, which carry a lesson to devices with no network and bring its calls back.

`issuing.py` makes a `Ticket`, `running.py` opens its room on a device, `results.py` packs that
room's log, and `taking_in.py` checks it and adds it to the host's room. `envelope.py` turns both
into text. They are stored formats, which docs/tickets.md describes.
"""
