B-title-brackets:
  reason: The brackets only mark where the name goes.
  bad: '# [Order export] - Test Plan'
  good: '# Order export - Test Plan'

B-template-text:
  reason: Instructions and examples are for the author. Left in, they are taken for what the plan says.
  exemptions: comments of the plan's own or for a tool, and the template's fixed sentences.
  files:
    stps/template.md: |
      ## Scope

      <!-- Say what is tested. -->
  bad: |
    ## Scope

    <!-- Say what is tested. -->

    Exports to CSV.
  good: |
    ## Scope

    Exports to CSV.
