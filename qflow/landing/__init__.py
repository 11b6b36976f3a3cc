"""What every mode does on a pull request: obey commands, and write, offer or explain its edits."""
