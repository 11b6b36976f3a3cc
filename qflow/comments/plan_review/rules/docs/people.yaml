B-sign-off:
  reason: >-
    What goes untested is somebody's decision, and the plan is the record of it. That there are no limitations
    is a claim too.
  exemptions: a risk that does not exist, and the template's own words for "none". A sign-off that only lacks its name or date is major.
  files:
    AGENTS.md: '- Each limitation has a sign-off'
  bad: |
    ## Known Limitations

    - **No Excel export**
  good: |
    ## Known Limitations

    - **No Excel export**
      - *Sign-off:* Ada Byron, 2030-01-15

B-rationale:
  reason: Whoever agrees to an exclusion has to know why it is made.
  bad: |
    ## Out of Scope

    - **Excel export**
  good: |
    ## Out of Scope

    - **Excel export**
      - *Rationale:* It ships next year

B-handle:
  reason: Nobody can be asked for a review, or about a failing test, by a name alone.
  files:
    AGENTS.md: '- Reviewers are listed with their GitHub handles'
  bad: |
    ## Sign-off

    - **Reviewers:**
      - QE Lead: Ada Byron
  good: |
    ## Sign-off

    - **Reviewers:**
      - QE Lead: Ada Byron (@ada)

B-approvers:
  reason: '`AGENTS.md` names the roles that must approve.'
  exemptions: approvers who are listed without roles.
  files:
    AGENTS.md: '- Approvers listed (QE Lead, PM)'
  bad: |
    ## Sign-off

    - **Approvers:**
      - QE Lead: @ada
  good: |
    ## Sign-off

    - **Approvers:**
      - QE Lead: @ada
      - Product Manager: @alan
