TRI-000:
  reason: >-
    A case that nobody has compared with the product for half a year may assert what is no longer true. There
    is one tally for each file.
  bad:
    References: SHOP-12
  good:
    References: 'SHOP-12; Audited: 2030-01-15 (TCA-2030-01-15); Source: shop/cart.py:41; Docs: Cart §Add'

TRI-001:
  reason: This is never a finding. `--fix` stamps a case once all of its assertions are confirmed.

TRI-002:
  reason: >-
    The case fails although the product is right. `--fix` rewrites that one assertion and stamps the case, unless
    another of its assertions has a worse verdict.

TRI-003:
  reason: It could break unnoticed. qflow proposes a title, and never writes the case.

TRI-004:
  reason: One of them is out of date, as when a fix is merged and not yet deployed. Nothing is written.

TRI-005:
  reason: Silence confirms nothing. The finding names the absent axis, and nothing is written.

TRI-006:
  reason: Retiring a case removes coverage, so qflow only proposes it.
