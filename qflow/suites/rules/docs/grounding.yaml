GRD-001:
  reason: >-
    An expectation that was guessed fails on a correct product, or passes on a broken one. {HYPOTHESIS} blocks
    once the case is Reviewed, Automated, Manual or Semi-Automated; before that it is High, as is an untagged
    assertion beside a tagged one.
  exemptions: 'Provenance is opt-in: cases with no tag at all are only counted, once for each file.'
  bad:
    Assertions: |-
      [DOM] the badge shows 1 {DOC}
      [STATE] the cart survives sign-out {HYPOTHESIS}
  good:
    Assertions: |-
      [DOM] the badge shows 1 {DOC}
      [STATE] the cart survives sign-out {OBSERVED}

GRD-002:
  reason: Wording is easy to make up and hard to get right, and the case fails on a difference that is no defect.
  exemptions: Lines tagged {DOC} or {OBSERVED}, labels, the case's own input, and wording given only as an example.
  bad:
    Assertions: "[DOM] error message 'This coupon has run out' is shown"
  good:
    Assertions: '[DOM] an error message says that the coupon has expired'
