# Scheduled exports
document_metadata:
  owning_sig: "sig-orders"  # ask before changing
  participating_sigs: ["sig-orders", "sig-billing"]
  storage: "[TBD]"
  summary: Nightly exports
---
test_tools:
  - "pytest"
  - "mailhog"
scenarios:
  - scenario_id: "1"
    test_id: "TS-SHOP-410-001"
    tier: "Tier 1 / Tier 2"
    priority: "P0"
    mvp: true
    requirement_id: "SHOP-410"
    test_objective:
      title: "Verify the export holds every order"
      why: |
        Merchants reconcile their books from it. TODO: ask about refunds.
      acceptance_criteria:
        - "The file lists 3 orders"
    test_steps:
      test_execution:
        - step_id: "TEST-01"
          action: "Place three ordres"
          validation: 'They are listed'
        - step_id: "TEST-02"
          action: "Wait 5 minutes for the export"
          validation: "A file arrives"

  - scenario_id: "2"
    test_id: "TS-SHOP-410-002"
    tier: "Tier 2"
    requirement_id: "SHOP-411"
    test_objective:
      title: "Verify a failed export is retried"
