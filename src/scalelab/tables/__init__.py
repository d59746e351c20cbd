"""Reading a table as people really save it."""

from scalelab.tables.messages import TableError
from scalelab.tables.reading import read

__all__ = ["TableError", "read"]
