# Orders that fit the grammar, where the plan decides whether and how they can be carried out.
export-stp.md:
  # Additions.
  - ["AC2", "Add:\n```\n- one more thing\n- and another\n```"]
  - ["AC2", 'Add an AC: "A failed export is retried."']
  - ["AC2", 'Add an AC: "A failed export is ..."']
  - ["Network:", "add IPv6 to the storage"]
  - ["QE Owner", "add @quinn", "[Name(s)]", "@quinn"]
  - ["Storage:", 'Add a definition: "Export = a file of orders"']
  - ["[Tier 1] Verify", 'Add a scenario: "Verify an empty day exports nothing" under SHOP-999']
  - ["[Tier 1] Verify", 'Add a P0, P1 scenario: "Verify an empty day exports nothing"']
  - ["[Tier 1] Verify", 'Add a scenario: "Verify a retry keeps the file name" under SHOP-411',
     "last retry\n  - *Priority:* P1\n", "last retry\n  - *Priority:* P1\n\n  - *Test Scenario:* [Tier 2] Verify a retry keeps the file name\n  - *Priority:* P1\n"]
  # Boxes.
  - ["Storage:", "tick it"]
  - ["Scale Testing .. Upgrade Testing", 'tick both and state "Planned"']
  - ["The design is merged", 'uncheck and state "Waiting for review"', "[x] The design is merged\n", "[ ] The design is merged\n  - *Details:* Waiting for review\n"]
  # Removals.
  - ["4. Entry Criteria", "remove this"]
  - ["Nobody asked", "remove this item"]
  - ["Merchants can", '"very fast" and "really easy" are vague, remove it']
  - ["Other Tools", "remove pytest and mailhog", "pytest, mailhog, ", ""]
  # Moves.
  - ["Exports to FTP", "move this to Out of Scope"]
  - ["[P2]", "move this to Out of Scope"]
  - ["6. Known Limitations", "move the section up"]
  # Values.
  - ["Storage:", 'should be "Storage: Block"', "** Any", "** Block"]
  - ["Storage:", 'should be "- A wholly different line"']
  - ["Mitigation", '"a separate queue" -> "its own queue"', "a **separate** queue", "its own queue"]
  # Blocks.
  - ["Network:", "Apply this:\n```diff\n - **Network:** IPv4\n```"]
  - ["Network:", "Apply this:\n```diff\n-- **Network:** IPX\n+- **Network:** IPv4\n```"]
  - ["Network:", "Apply this:\n```diff\n-a\n+b\n```\nor\n```diff\n-a\n+c\n```"]
  - ["Storage:", "```suggestion\n```\nAlso applies to: 72-72", "- **Storage:** Any\n- **Network:** IPv4\n", ""]
  - ["Storage:", "```suggestion\n- **Storage:** Block\n```\nAlso applies to: 72-72, 900-901", "** Any", "** Block"]
export-std.yaml:
  - ["The file lists", 'add "The file lists 3 orders"']
  - ["summary:", 'add "A second summary for the file"']
  - ["mvp:", "move this to Out of Scope"]
