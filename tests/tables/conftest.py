import pytest

from scalelab import tables


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name with spaces and Chinese, and read it."""

    def save_and_read(content, saved_as="utf-8", **options):
        path = tmp_path / "我的 表格.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(saved_as))
        return tables.read(path, **options)

    return save_and_read
