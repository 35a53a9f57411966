import pytest

from officialkit import Official


@pytest.fixture
def files(tmp_path):
    return Official(tmp_path)
