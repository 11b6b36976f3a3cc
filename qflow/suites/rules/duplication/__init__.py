"""Dimension 7: duplication."""
