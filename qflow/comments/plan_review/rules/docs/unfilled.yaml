B-placeholder:
  reason: >-
    Nobody can approve or carry out what is not yet written. It is critical in a sign-off or a requirement's id.
  exemptions: code, links, and tags such as `[P0]`.
  bad: |
    - **Owner:** [Name]
    - **Storage:** TBD
  good: |
    - **Owner:** Ada Byron (@ada)
    - **Storage:** fast-ssd

B-empty:
  reason: >-
    A reader cannot tell "nothing to say" from "forgotten". An empty section of the standard layout is critical.
  exemptions: what the template calls optional, and a table's columns for remarks.
  bad: |
    ## Test Environment

    - **Storage:**
    - **Platform:** -
  good: |
    ## Test Environment

    - **Storage:** fast-ssd
    - **Platform:** Bare metal

B-no-reason:
  reason: >-
    A reviewer cannot tell whether a test type, a design link or a non-functional requirement was weighed or skipped.
  exemptions: the environment and the tools, where N/A is an answer.
  bad: |
    ## Test Strategy

    - [ ] **Cloud Testing**
      - *Details:* Not applicable
  good: |
    ## Test Strategy

    - [ ] **Cloud Testing**
      - *Details:* Not applicable: the export runs on premises only

B-pointer:
  reason: The goals are derived from these entries, so they cannot stand in for them.
  bad: |
    ## Requirement Review

    - [x] **Review Requirements**
      - *Key requirements:* See the goals (Section II.1).
  good: |
    ## Requirement Review

    - [x] **Review Requirements**
      - *Key requirements:* Orders export as CSV.

B-syntax:
  reason: No tool can read it, and no other rule runs on it.
  path: stps/example-std.yaml
  bad: 'owner: [ada'
  good: 'owner: [ada]'
