"""What people are told when the database fails."""

from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.store.database.errors import DiskError, StoreError
from ninetynine.words.phrases import phrase

_DISK = phrase("The server cannot save just now. Its disk may be full.")
_DATABASE = phrase("The server cannot save just now. Its database is not available.")


def unsaved(error: StoreError) -> RefusalError:
    return RefusalError("unsaved", _DISK if isinstance(error, DiskError) else _DATABASE)
