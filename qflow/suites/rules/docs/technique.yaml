TC-001:
  reason: >-
    Most defects sit in error paths and at the edges of ranges, which happy paths never reach. A feature is the
    cases that share a parent section, or a ticket where the section has one level.
  exemptions: Groups of fewer than three cases. The boundary case, where no input is ordered.
  bad:
    - Title: Apply a coupon
      Section: Cart > Coupon
    - Title: Remove a coupon
      Section: Cart > Coupon
    - Title: Replace a coupon
      Section: Cart > Coupon
  good:
    - Title: Apply a coupon
      Section: Cart > Coupon
    - Title: Remove a coupon
      Section: Cart > Coupon
    - Title: Expired coupon is rejected
      Section: Cart > Coupon
