import pytest
from mock_server import MockServer
from play_script import Chair


@pytest.fixture
def chair(tmp_path):
    """Mara has the floor in the first scene of a game that is saved."""
    chair = Chair(tmp_path / "game.jsonl").until("floor")
    yield chair
    chair.close()


@pytest.fixture
def server():
    with MockServer() as server:
        yield server
