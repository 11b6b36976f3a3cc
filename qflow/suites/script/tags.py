"""The type tags that have a meaning. The list is open: any other upper-case word in brackets is a tag too."""

from qflow.text.words import vocabulary

GRAPHQL_TAGS = vocabulary("GQL-OP GQL-VARS GQL-EXEC GQL-CAPTURE")
REST_TAGS = vocabulary("REST REST-OP REST-EXEC REST-CAPTURE")
RUNNER_TAGS = GRAPHQL_TAGS | REST_TAGS
# Every line below one of these is its body, up to the next known tag.
BODY_TAGS = vocabulary("GQL-OP GQL-VARS REST-OP REST")
REQUEST_TAGS = vocabulary("HTTP API GQL REST REST-OP")
# These start a new item even in the middle of a line.
CORE_TAGS = vocabulary("NAV ACT WAIT ASSERT DOM STATE MATH FORMAT CONSOLE NETWORK")
# Assertion kinds that the runner evaluates; any other is a note to the reader.
EVALUATED_TAGS = vocabulary("ERRORS DATA NULL COUNT VAR PERF")
_OTHER_TAGS = vocabulary(
    "AUTH BLADE SCROLL KEY SETUP TEARDOWN SAVE PRE GRID LOG STATUS ADMIN COND BODY CAPTURE FORM STOREFRONT "
    "FILL CLICK READ LOOP END_LOOP ALT DEPRECATED WIDGET MANUAL MANUAL-BLOCKED TOAST EVIDENCE NOTE ROUNDTRIP"
)
KNOWN_TAGS = RUNNER_TAGS | REQUEST_TAGS | CORE_TAGS | EVALUATED_TAGS | _OTHER_TAGS

GROUNDED = vocabulary("SPEC BL DOC OBSERVED")
PROVENANCE = GROUNDED | {"HYPOTHESIS"}
