"""Turns an intent into splices. Each function returns None if the intent does not fit the commented lines."""
