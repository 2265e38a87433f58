"""Shows a run sheet's form with the minutes that its steps were fitted to, and reads them back.

Forms are merged and saved with the minutes as they were written. So a step whose minutes are not
`fixed` carries those in `written-N`, and what its box showed in `fitted-N`. A box that comes back
with any other number fixes the step at that.
"""

from collections.abc import Mapping

from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.web.forms.run_sheet_form import MOST_STEPS, fields_of


def fields_as_fitted(sheet: RunSheet) -> dict[str, str]:
    fields = fields_of(sheet)
    for at, step in enumerate(sheet.steps):
        if not step.fixed:
            fields[f"written-{at}"] = fields[f"minutes-{at}"]
            fields[f"minutes-{at}"] = fields[f"fitted-{at}"] = f"{step.minutes:g}"
    return fields


def fields_as_written(sent: Mapping[str, str]) -> dict[str, str]:
    fields = dict(sent)
    for at in range(MOST_STEPS):
        shown, written = fields.pop(f"fitted-{at}", None), fields.pop(f"written-{at}", "")
        if shown == fields.get(f"minutes-{at}", "").strip():
            fields[f"minutes-{at}"] = written
        elif shown is not None:
            fields[f"fixed-{at}"] = "yes"
    return fields
