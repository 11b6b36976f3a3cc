"""Dimension 2: determinism."""
