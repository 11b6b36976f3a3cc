B-mitigation:
  reason: A risk needs an action, and "no risk" needs a reason.
  bad: |
    ## Risks

    - **Risk:** The printer may arrive late
      - **Mitigation:** We will address this
  good: |
    ## Risks

    - **Risk:** The printer may arrive late
      - **Mitigation:** Borrow the one on the second floor

B-risk-fields:
  reason: Each kind of risk has a field that says how much is at stake.
  files:
    stps/template.md: |
      ## Risks

      - **Risk:** [Describe]
        - *Impact:* [Describe]
  bad: |
    ## Risks

    - **Risk:** The printer may arrive late
  good: |
    ## Risks

    - **Risk:** The printer may arrive late
      - *Impact:* One week

B-no-risks:
  reason: Every feature has some risk, so a plan without one has not looked.
  files:
    AGENTS.md: '- Do not mark all risks as N/A'
  bad: |
    ## Risks

    - **Risk:** N/A
    - **Risk:** None
  good: |
    ## Risks

    - **Risk:** The printer may arrive late
    - **Risk:** None

M-other-risk:
  reason: Unlike the standard categories, it asks no question that needs an answer.
  files:
    AGENTS.md: '- The "Other" category is included only if such a risk exists'
  bad: |
    ## Risks

    - **Risk:** The printer may arrive late

    **Other**

    - **Risk:** None
  good: |
    ## Risks

    - **Risk:** The printer may arrive late

H-repeated-risk:
  reason: A need is no risk. A risk says what may go wrong with it.
  bad: |
    ## Test Environment

    - **Hardware:** Two label printers with USB cables

    ## Risks

    - **Risk:** Needs two label printers with USB cables
  good: |
    ## Test Environment

    - **Hardware:** Two label printers with USB cables

    ## Risks

    - **Risk:** The printer may arrive late

K-misplaced-limitation:
  reason: >-
    A known limitation is something that the product cannot do. A test limitation is imposed on the testers, and
    an exclusion is their decision. Each needs another agreement.
  exemptions: an exclusion whose rationale opens with another reason than a want of means.
  bad: |
    ## Known Limitations

    - Excel export will not be tested
  good: |
    ## Known Limitations

    - Excel export is not supported

O-untestable:
  reason: What cannot be tested needs a reason, a date or condition, and a risk that somebody accepts.
  bad: |
    ## Requirement Review

    - [x] **Testability**
      - Power loss cannot be tested

    ## Risks

    **Untestable Aspects**

    - **Risk:** None
  good: |
    ## Requirement Review

    - [x] **Testability**
      - Power loss cannot be tested

    ## Risks

    **Untestable Aspects**

    - **Risk:** Power loss goes untested until the lab has a switch
