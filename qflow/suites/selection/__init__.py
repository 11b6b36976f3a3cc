"""Finds the suites of a repository, and picks those that a run is about."""
