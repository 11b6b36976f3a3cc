"""Reads the orders in a comment. The English that it knows is in lexicon.yaml and forms.yaml."""
