"""Saves a host's edit as her browser would, from a page that she has only just opened.

A form for shared data carries the values that it showed in its field `had`, and the server refuses
one without them. Tests of two edits at once keep their forms open instead.
"""

import json
import re

from kit.forms import forms_in


def _pages_with(host, action, fields):
    """The addresses of the pages that may hold the form."""
    if action == "/host/rules/edit":
        return [f"{action}?name={fields['replaces']}" if fields.get("replaces") else action]
    if action.startswith("/r/"):
        return [action]
    if of_pupil := re.match(r"/host/pupils/\d+", action):
        return [f"{of_pupil[0]}/edit"]
    return [re.match(r"/host/classes/\d+", action)[0]]


def save_edit(host, action, **fields):
    """Post these fields to a form's `action`, with what its page shows now. Return the response."""
    pages = (host.get(it).text for it in _pages_with(host, action, fields))
    shown = next(form for page in pages for form in forms_in(page, action) if "had" in form)
    return host.post(action, had=shown["had"], **fields)


def move_pupils(host, class_id, moves, **fields):
    """Send level changes such as "12:twenty 15:ten", as a report opened just now would."""
    here = f"/host/classes/{class_id}"
    page = host.get(here).text
    usual = forms_in(page, f"{here}/level")[0]["level"]
    had = {}
    for pupil in re.findall(r"(\d+):", moves):
        own = f"/host/pupils/{pupil}"
        for form in forms_in(host.get(f"{own}/edit").text, f"{own}/supports"):
            had[pupil] = form["level"] or usual
    return host.post(f"{here}/moves", moves=moves, had=json.dumps(had), **fields)
