"""DV-006 to DV-012: the GraphQL in a case, held against the schema."""
