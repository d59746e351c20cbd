import sys

from scalelab import course

# So that a test can import from its lesson's explore_<name>.py.
sys.path += [str(course.SOURCE / topic) for topic in course.explorers().values()]
