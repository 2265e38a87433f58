"""Restores a backup straight into a database, as the page and the command do."""

from ninetynine.store.backups import backup_file, copying


def restore(database, file):
    """Returns the copy in which the replaced data is kept."""
    kept = backup_file.name_for_replaced(database.folder or file.parent)
    copying.restore(database, file, replace=True, keep_as=kept)
    with database.writing() as c:
        copying.register_replaced(c, kept)
    return kept
