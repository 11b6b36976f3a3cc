"""Reads an assertion against a page, whose own names decide between the ways to read it."""
