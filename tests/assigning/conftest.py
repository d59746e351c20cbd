import pytest

from tests.assigning.setting import from_docs


@pytest.fixture
def out(tmp_path):
    return tmp_path / "book"


@pytest.fixture
def own(tmp_path):
    return from_docs(tmp_path)
