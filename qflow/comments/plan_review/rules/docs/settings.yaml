B-generic-value:
  reason: Nobody can rebuild "standard" a year later.
  exemptions: >-
    a value with an example or a reason. Beyond storage, platform and version it is minor, and reported only where
    the template has a specific value.
  bad: |
    ## Test Environment

    - **Storage:** Default storage class
  good: |
    ## Test Environment

    - **Storage:** fast-ssd

F-version:
  reason: The tests have to run on a version in which the feature ships.
  exemptions: a range such as “4.22 and later”. Versions are not compared with Jira's.
  bad: |
    ## Metadata

    - **Feature Maturity:**
      - TP: 4.22
      - GA: 5.0

    ## Test Environment

    - **Product version:** 4.20
  good: |
    ## Metadata

    - **Feature Maturity:**
      - TP: 4.22
      - GA: 5.0

    ## Test Environment

    - **Product version:** 4.22

F-phase:
  reason: A preview is held to less than a release, so the scope depends on it.
  exemptions: an overview that names the release of one phase.
  files:
    AGENTS.md: '- The overview states which phase the plan covers'
  bad: |
    ## Metadata

    - **Feature Maturity:**
      - TP: 4.22
      - GA: 5.0

    ## Overview

    Owners export orders.
  good: |
    ## Metadata

    - **Feature Maturity:**
      - TP: 4.22
      - GA: 5.0

    ## Overview

    Owners export orders. This plan covers the Tech Preview.

G-standard-tool:
  reason: The section is for what must be obtained or built. Stock tools hide that.
  bad: |
    ## Testing Tools

    - **Test Framework:** pytest
  good: |
    ## Testing Tools

    - **Test Framework:** Standard

M-standard-term:
  reason: Stock definitions bury those that the reader needs.
  files:
    AGENTS.md: '- Define only feature-specific terms (VM, PVC are known)'
  bad: |
    **Document Conventions:**
    - VM = virtual machine
    - Run = one export of one shop
  good: |
    **Document Conventions:**
    - Run = one export of one shop
