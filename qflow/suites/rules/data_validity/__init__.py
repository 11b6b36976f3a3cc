"""Dimension 5: data validity."""
