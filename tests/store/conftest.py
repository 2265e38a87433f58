from contextlib import closing

import pytest

from ninetynine.store.database.database import open_database


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "data"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(location):
    with closing(open_database(location)) as opened:
        yield opened
