"""The teacher's desk: pages that do what `assign`, `grade` and `export` do, with no terminal."""

BOOK, EXPORT = "scalelab-grades", "scalelab-slides"
"""Their folders in the teacher's working folder."""
