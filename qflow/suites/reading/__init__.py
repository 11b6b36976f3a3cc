"""Turns suite files into cases."""
