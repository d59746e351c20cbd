"""`scalelab assign`: each student's own copy of some questions. `issuing.assign` does all of it."""
