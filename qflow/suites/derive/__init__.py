"""Derives the text of a fix from a case: step tags, failure signals and cleanup. Only from what is understood whole."""
