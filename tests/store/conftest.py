import pytest

from sitewalk.db import open_store


@pytest.fixture
def store(db):
    with open_store(db, "create") as opened:
        yield opened
