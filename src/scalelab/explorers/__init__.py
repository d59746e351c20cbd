"""One module for each explorer, and the `kit` that they are all built with."""
