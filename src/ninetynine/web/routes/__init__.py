"""Every page and form, by audience."""

from ninetynine.web.routes import (
    classes,
    debrief,
    device_test,
    home,
    hosts,
    house_rules,
    imports,
    joining,
    links,
    printing,
    reports,
    run_sheet,
    screens,
)

ROUTES = [
    route
    for module in (
        screens, joining, links, home, device_test, classes, imports, house_rules, reports,
        run_sheet, debrief, printing, hosts,
    )
    for route in module.routes
]  # fmt: skip
