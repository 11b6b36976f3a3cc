"""Words, sentences, passages, splices, diffs and Markdown, for every mode."""
