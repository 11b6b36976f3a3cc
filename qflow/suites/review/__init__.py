"""Runs the stages of a review, and sums up what they found."""
