"""A review as text, Markdown, JSON and SARIF, and the rule reference."""
