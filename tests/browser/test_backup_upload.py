"""Sending a backup from the Backup page."""

from playwright.sync_api import expect

from kit.browser import button


def test_an_upload_with_no_connection_asks_the_owner_to_try_again(host, pages):
    page = pages.as_device(host, "/host/backup")
    file = {"name": "Monday.backup", "mimeType": "application/octet-stream", "buffer": b"data"}
    page.get_by_label("The backup").set_input_files(file)
    page.route("**/piece*", lambda route: route.abort())
    button(page, "Check the backup").click()
    expect(page.get_by_role("alert")).to_have_text("No connection. Try again.")
