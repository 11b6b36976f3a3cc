A-internals:
  reason: A test of how it is built breaks with each redesign, and does not show that a user gets anything.
  exemptions: limitations, the design review, risks, and a word that the plan defines or has in its title.
  bad: |
    ## Testing Goals

    - **[P0]** Verify the reconciler sets an annotation on the export
  good: |
    ## Testing Goals

    - **[P0]** Verify the owner sees the export as finished

A-steps:
  reason: The plan says what a user gets. How that is tested belongs to the test description.
  bad: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Create an order, run the export, open the file, and count its rows
  good: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify an export has one row for each order

A-story:
  reason: The form makes the author name who wants it, and what for.
  bad: |
    ## Requirement Review

    - *Customer use cases:* Exporting orders for the accountant
  good: |
    ## Requirement Review

    - *Customer use cases:* As an owner, I want to export orders for my accountant

A.2-vague:
  reason: Two testers would disagree on whether it holds.
  exemptions: a qualifier that the sentence goes on to spell out. A hedge is major.
  bad: |
    ## Testing Goals

    - **[P0]** Verify the export works correctly
  good: |
    ## Testing Goals

    - **[P0]** Verify the export has one row for each order

B-criteria-list:
  reason: Each criterion passes or fails alone, and is traced to its own scenario.
  files:
    AGENTS.md: '- Acceptance criteria are individual list items'
  bad: |
    ## Requirement Review

    - *Acceptance criteria:* Each order has a row. Refunds are negative.
  good: |
    ## Requirement Review

    - *Acceptance criteria:*
      - Each order has a row.
      - Refunds are negative.

C-prerequisite:
  reason: It shows that the lab is ready, and nothing about the feature.
  bad: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify the export service is installed
  good: |
    ## Test Scenarios

    - **[SHOP-1]** — As an owner, I want to export orders
      - *Test Scenario:* [Tier 1] Verify an export has one row for each order

L-goal:
  reason: The name of an area does not say when its testing has succeeded.
  bad: |
    ## Testing Goals

    - **[P0]** Exports
  good: |
    ## Testing Goals

    - **[P0]** Verify an export has one row for each order

M-overview:
  reason: A plan holds what informs the release decision. The design has its own document.
  files:
    AGENTS.md: |
      ## Overview

      - 2 sentences maximum
  bad: |
    ## Overview

    Owners export orders. It saves time. It began in May.
  good: |
    ## Overview

    Owners export orders. It saves time.

M-repeated-overview:
  reason: Requirements are the tracker's specific, testable items.
  files:
    AGENTS.md: '- Do not repeat the overview in the requirements'
  bad: |
    ## Overview

    Shop owners export paid orders as CSV files.

    ## Requirement Review

    - **Review Requirements:** Shop owners export paid orders as CSV files
  good: |
    ## Overview

    Shop owners export paid orders as CSV files.

    ## Requirement Review

    - **Review Requirements:** An export of 80,000 orders ends within a minute
