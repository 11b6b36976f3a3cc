"""Plans edits to suites, checks them and turns them into new file contents."""
