"""The message that people see when the database cannot save what they did."""

from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.store.database.errors import DiskError, StoreError
from ninetynine.words.phrases import phrase

_DISK = phrase("The server cannot save just now. Its disk may be full.")
_DATABASE = phrase("The server cannot save just now. Its database is not available.")


def unsaved(error: StoreError) -> RefusalError:
    """Return the refusal for a failed write. It names the disk or the database as the cause."""
    return RefusalError("unsaved", _DISK if isinstance(error, DiskError) else _DATABASE)
