N-link:
  reason: Reviewers check a plan against what it links to.
  exemptions: web addresses are not opened.
  bad: Ask [Ada Byron](@ada).
  good: Ask Ada Byron (@ada).

N-tracking:
  reason: The design, the feature and the epic are three things, and the plan is checked against each.
  exemptions: a field that says why there is none.
  bad: |
    ## Metadata

    - **Enhancement:** SHOP-12
    - **Epic Tracking:** SHOP-12
  good: |
    ## Metadata

    - **Enhancement:** https://example.com/designs/7
    - **Epic Tracking:** SHOP-12

B-child-plans:
  reason: The parent, `stp.md` in a feature's folder, is how reviewers find each team's part, and each part relies on it.
  files:
    AGENTS.md: '- A parent plan lists all child plans'
    stps/shop/export/billing.md: '# Billing'
  path: stps/shop/export/stp.md
  bad: '- **Owner:** @ada'
  good: |
    - **Owner:** @ada
    - **Child plans:** billing.md
