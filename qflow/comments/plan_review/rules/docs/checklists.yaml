K-tick:
  reason: In the strategy a tick means that this testing is done. Readers go by the box, and miss the details.
  exemptions: a box that is ticked because the matter was evaluated.
  bad: |
    ## Test Strategy

    - [x] **Dependencies**
      - *Details:* No other team is involved
  good: |
    ## Test Strategy

    - [ ] **Dependencies**
      - *Details:* No other team is involved

K-unticked:
  reason: In the review checklists an empty box means that the review is still to be done.
  bad: |
    ## Requirement Review

    - [ ] **Testability**
      - All requirements are testable
  good: |
    ## Requirement Review

    - [x] **Testability**
      - All requirements are testable

E-upgrade:
  reason: Upgrade is tested exactly when some state outlives it, and the plan has to say which is the case.
  bad: |
    ## Test Strategy

    - [ ] **Upgrade Testing**
      - *Details:* N/A, new feature
  good: |
    ## Test Strategy

    - [ ] **Upgrade Testing**
      - *Details:* Evaluated: the export keeps no state

D-dependency:
  reason: A dependency is another team's delivery. What already exists belongs to the environment.
  bad: |
    ## Test Strategy

    - [x] **Dependencies**
      - *Details:* Needs a cluster with three nodes
  good: |
    ## Test Strategy

    - [x] **Dependencies**
      - *Details:* Blocked until the billing team delivers its API

I-kickoff:
  reason: The kickoff is to find untestable parts while the design can still change.
  bad: |
    ## Technology and Design Review

    - [x] **QE Kickoff**
      - Meeting conducted
  good: |
    ## Technology and Design Review

    - [x] **QE Kickoff**
      - Exports stream, so their order is lost

B-nfrs:
  reason: '`AGENTS.md` lists those that each plan must cover or rule out.'
  files:
    AGENTS.md: '- NFRs explicitly address: Security, Scalability'
  bad: |
    ## Requirement Review

    - [x] **Non-Functional Requirements**
      - Security: only owners can export
  good: |
    ## Requirement Review

    - [x] **Non-Functional Requirements**
      - Security: only owners can export
      - Scale: 80,000 orders in a file

B-ui-dismissed:
  reason: Whether customers gain from a UI test is for product or UX people to say.
  files:
    AGENTS.md: '- "No UI changes" does not justify dismissing UI testing'
  bad: |
    ## Requirement Review

    - [x] **Non-Functional Requirements**
      - UI: no UI changes
  good: |
    ## Requirement Review

    - [x] **Non-Functional Requirements**
      - UI: no UI changes, and UX confirmed that a test adds nothing

B-scale-dismissed:
  reason: A feature inherits the limits of what it is built on.
  files:
    AGENTS.md: '- "No new scale requirements" is not enough where a mechanism has limits'
  bad: |
    ## Overview

    It uses live migration.

    ## Requirement Review

    - [x] **Non-Functional Requirements**
      - Scalability: no new scale requirements
  good: |
    ## Overview

    It uses live migration.

    ## Requirement Review

    - [x] **Non-Functional Requirements**
      - Scalability: limited to 5 migrations at once
