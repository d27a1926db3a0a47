import pytest
from practice_chair import Host


@pytest.fixture
def host():
    """Opens practice tables, and closes them afterwards."""
    opened = []

    def host(*arguments, **options):
        opened.append(Host(*arguments, **options))
        return opened[-1]

    yield host
    for one in opened:
        one.close()
