"""Dimension 1: structure."""
