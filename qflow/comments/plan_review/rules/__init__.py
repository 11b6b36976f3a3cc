"""The checks, by the part of a plan that they read."""
