"""Reading a table as people really save it."""

__lazy_modules__ = ["scalelab.tables.reading"]  # `sheets` is of use without pandas.

from scalelab.tables.messages import TableError
from scalelab.tables.reading import read

__all__ = ["TableError", "read"]
