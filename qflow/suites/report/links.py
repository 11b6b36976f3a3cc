"""Links from a report to the lines of a suite."""

from collections.abc import Callable

# Gives the web address of a line of a file, in a hosted run.
Locate = Callable[[str, int], str]
