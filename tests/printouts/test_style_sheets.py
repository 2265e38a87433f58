"""A printout that is saved as a file needs no other file."""

from markupsafe import Markup

from ninetynine.printouts.rendering import Printout, self_contained


def test_a_saved_printout_holds_the_sheets_that_its_sheets_import():
    page = self_contained(Printout("Title", Markup("")))
    assert "@import" not in page
    assert page.index("--felt:") < page.index(".chart svg") < page.index("@media print")
