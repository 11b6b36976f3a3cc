"""Dimension 3: completeness."""
