"""Dimension 5: the values, addresses and operations that a case uses exist, in every environment."""

from qflow.suites.rules.data_validity import (
    addresses,
    credentials,
    identifiers,
    labels,
    literal_values,
    placeholders,
    products,
)
from qflow.suites.rules.data_validity.graphql import rules as graphql

RULES = (
    placeholders.RULE,
    *addresses.RULES,
    *credentials.RULES,
    *products.RULES,
    *graphql.RULES,
    *identifiers.RULES,
    *literal_values.RULES,
    labels.RULE,
)
