"""Helpers that the rules of several dimensions share."""
