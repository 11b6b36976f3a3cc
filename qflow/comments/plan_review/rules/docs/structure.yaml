B-missing-section:
  reason: Reviewers look for each section, and one that does not apply still has to say so.
  exemptions: what the template calls optional.
  files: &files
    stps/template.md: |
      ## Scope

      ## Schedule

      - **Start:** [Date]
      - **End:** [Date]

      ## Notes (optional)
  bad: |
    ## Scope

    Exports.
  good: |
    ## Scope

    Exports.

    ## Schedule

    - **Start:** May
    - **End:** June

B-missing-field:
  reason: Each field is a question that the team agreed to ask of every feature.
  exemptions: what the template calls optional, and the fields of a risk that does not exist.
  files: *files
  bad: |
    ## Scope

    Exports.

    ## Schedule

    - **Start:** May
  good: |
    ## Scope

    Exports.

    ## Schedule

    - **Start:** May
    - **End:** June

B-extra:
  reason: It is often a remnant of an older template, and reviewers do not look for content there.
  exemptions: plans outside the standard layout, and headings or bold lines that divide one of the template's sections.
  files: *files
  bad: |
    ## Scope

    Exports.

    ## History

    Begun in May.

    ## Schedule

    - **Start:** May
    - **End:** June
  good: |
    ## Scope

    Exports.

    ## Schedule

    - **Start:** May
    - **End:** June

B-order:
  reason: Reviewers and other plans refer to sections by their place.
  files: *files
  bad: |
    ## Schedule

    - **Start:** May
    - **End:** June

    ## Scope

    Exports.
  good: |
    ## Scope

    Exports.

    ## Schedule

    - **Start:** May
    - **End:** June

B-layout:
  reason: >-
    A plan that was copied from an old one lacks the questions that the template has gained since. Where several
    sections are tables, this one finding also names the missing fields and the misplaced sections, and is major.
  exemptions: the scenarios, which may be a table.
  files: *files
  bad: |
    ## Scope

    Exports.

    ## Schedule

    | Field | Value |
    |---|---|
    | Start | May |
    | End | June |
  good: |
    ## Scope

    Exports.

    ## Schedule

    - **Start:** May
    - **End:** June

B-entry-criteria:
  reason: Those of the template are the least that must hold before testing starts.
  files:
    stps/template.md: |
      ## Entry Criteria

      - [ ] The design is approved
      - [ ] [Add more]
  bad: |
    ## Entry Criteria

    - [x] The printer is there
  good: |
    ## Entry Criteria

    - [x] The design is approved
    - [x] The printer is there
