import pytest
from classroom import Classroom


@pytest.fixture
def classroom(tmp_path):
    """Open a room with some players. Each has its own folder."""
    opened = []

    def classroom(names, **setup):
        opened.append(Classroom(tmp_path / str(len(opened)), names, **setup))
        return opened[-1]

    yield classroom
    for each in opened:
        each.house.close()
