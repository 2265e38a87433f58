"""Every page and form, by audience."""

from ninetynine.web.routes import (
    answers,
    classes,
    corrections,
    debrief,
    device_test,
    handout,
    home,
    hosts,
    house_rules,
    imports,
    joining,
    links,
    merging,
    printing,
    reminders,
    reports,
    room_data,
    room_rules,
    run_sheet,
    screens,
)

ROUTES = [
    route
    for module in (
        screens, joining, links, home, device_test, classes, imports, house_rules, reports,
        corrections, merging, room_data, room_rules, run_sheet, debrief, answers, handout,
        reminders, printing, hosts,
    )
    for route in module.routes
]  # fmt: skip
