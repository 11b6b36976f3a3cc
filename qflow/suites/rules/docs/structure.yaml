S-001:
  reason: Runners find cells by column name, so a missing column breaks every case.
  exemptions: Column order, case and spacing; extra columns; title rows above the header; a team's own header.
  bad: |
    ID,Title,Section,Priority,Business_Rule,Edge_Case_Refs
  good: |
    ID,Title,Section,Priority,Business_Rule,Edge_Case_Refs,Preconditions,Test_Data,Steps,Assertions,Cross_Layer_Checks,Failure_Signals,Cleanup,References,Automation_Status

S-002:
  reason: Results, selections and other cases refer to a case by its id.
  exemptions: >-
    Empty rows, and headings with text in the first cell alone. A team's own file in which many cases have none.
  bad:
    ID: ''
  good:
    ID: CART-001

S-003:
  reason: The result of one case overwrites that of the other.
  exemptions: The same id in another file or sheet, or in a team's own file that counts anew in each section.
  bad:
    - ID: CART-001
    - ID: CART-001
  good:
    - ID: CART-001
    - ID: CART-002

S-004:
  reason: Tools and people find a case in text by that form.
  exemptions: >-
    Several prefix parts (`CART-GQL-001`), and a variant letter (`CART-001B`). In a team's own file, the form
    that its other ids have.
  bad:
    ID: cart_1
  good:
    ID: CART-GQL-001B

S-005:
  reason: Selections and several rules depend on the priority.
  exemptions: >-
    P0 to P3 are read as those four, and are only informational. In a team's own file, the scale that it uses.
  bad:
    Priority: Urgent
  good:
    Priority: Critical

S-006:
  reason: A case with no steps cannot run, and one with no assertions cannot fail.
  exemptions: >-
    In a team's own file, a field that most cases leave empty. If that is the result, it is one Medium finding.
  bad:
    Assertions: ''
  good:
    Assertions: "[DOM] 'Cart' heading is visible"

S-007:
  reason: >-
    A strict CSV reader loses the whole file, and a lax one shifts cells or invents rows. qflow reviews what it
    can recover of the record, and never edits it.
  bad: |
    ID,Title,Section,Priority,Business_Rule,Edge_Case_Refs,Preconditions,Test_Data,Steps,Assertions,Cross_Layer_Checks,Failure_Signals,Cleanup,References,Automation_Status
    EX-001,Open the cart,Cart,Low,,,Cart has items,,"[ACT] click "Cart" link",[DOM] Cart heading is visible,,,none,,Manual
  good: |
    ID,Title,Section,Priority,Business_Rule,Edge_Case_Refs,Preconditions,Test_Data,Steps,Assertions,Cross_Layer_Checks,Failure_Signals,Cleanup,References,Automation_Status
    EX-001,Open the cart,Cart,Low,,,Cart has items,,"[ACT] click ""Cart"" link",[DOM] Cart heading is visible,,,none,,Manual
