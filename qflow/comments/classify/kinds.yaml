# Everything that a comment can ask for, by the name that the training set uses. Adding or reordering means retraining.
# `meaning` completes "The comment ...". For a decision, `guidance` says why it takes a person.
# `topic` is a pattern that finds the rules on the same subject in an AGENTS.md.
A:
  category: rule-violation
  rule: A
  topic: 'implementation|internal|user.{0,3} perspective|observable|user language'
  meaning: objects to internal implementation detail
  guidance: Describe the outcome that a user can observe.
  severity: CRITICAL
  fix_skill: scenario-builder
  fix_action: rewrite-scenario
A.2:
  category: rule-violation
  rule: A.2
  topic: 'vague|specific, verifiable|verifiable language|hedg|subjective'
  meaning: objects to vague or informal wording
  guidance: Name the specific, verifiable result.
  severity: MAJOR
  fix_skill: scenario-builder
  fix_action: rewrite-scenario
B:
  category: rule-violation
  rule: B
  topic: 'template|placeholder'
  meaning: finds a departure from the template
  guidance: Restore the template's headings, items and order, and leave nothing unfilled.
  severity: MAJOR
  fix_skill: template-engine
  fix_action: restructure
C:
  category: rule-violation
  rule: C
  topic: 'prerequisite|precondition|set.?up step'
  meaning: finds a prerequisite listed as a scenario
  guidance: Move it to the environment or the entry criteria, and test a behaviour.
  severity: CRITICAL
  fix_skill: scenario-builder
  fix_action: rewrite-scenario
D:
  category: rule-violation
  rule: D
  topic: 'dependenc.{0,60}(team|infrastructure)'
  meaning: finds infrastructure listed as a dependency
  guidance: Move it to the environment; a dependency is another team's delivery.
  severity: MAJOR
  fix_skill: template-engine
  fix_action: restructure
E:
  category: rule-violation
  rule: E
  topic: 'upgrade'
  meaning: corrects the entry on upgrade testing
  guidance: Test upgrade exactly when state persists, and say that the path was evaluated.
  severity: MAJOR
  fix_skill: template-engine
  fix_action: update-metadata
F:
  category: rule-violation
  rule: F
  topic: 'version'
  meaning: corrects a version
  guidance: Use the version that the comment or the ticket gives.
  severity: MAJOR
  fix_skill: template-engine
  fix_action: update-metadata
G:
  category: rule-violation
  rule: G
  topic: 'standard tools'
  meaning: finds a standard tool listed
  guidance: List only new or non-standard tools.
  severity: MINOR
  fix_skill: template-engine
  fix_action: update-metadata
G.2:
  category: rule-violation
  rule: G.2
  topic: 'environment.{0,40}(specific|standard)|non-standard'
  meaning: finds a stock environment entry
  guidance: List only what this feature needs beyond the standard environment.
  severity: MINOR
  fix_skill: template-engine
  fix_action: update-metadata
H:
  category: rule-violation
  rule: H
  topic: 'risks?\b.{0,60}(duplicat|repeat)|(duplicat|repeat).{0,30}risk'
  meaning: finds a risk that repeats another entry
  guidance: Drop or merge the duplicate risk.
  severity: MAJOR
  fix_skill: template-engine
  fix_action: restructure
I:
  category: rule-violation
  rule: I
  topic: 'kickoff|handoff.{0,40}(design|before)'
  meaning: corrects the timing of the QE kickoff
  guidance: Record the developer handoff as held during design.
  severity: MAJOR
  fix_skill: template-engine
  fix_action: update-metadata
J:
  category: rule-violation
  rule: J
  topic: '(one|single|has) tier'
  meaning: finds more than one tier on a scenario
  guidance: Keep one tier, or split the scenario.
  severity: CRITICAL
  fix_skill: template-engine
  fix_action: restructure
K:
  category: rule-violation
  rule: K
  topic: 'contradict|consistent with|regression tests|matching scenario'
  meaning: finds sections that disagree
  guidance: Align the sections; regression belongs in the test strategy.
  severity: MAJOR
  fix_skill: scenario-builder
  fix_action: rewrite-scenario
L:
  category: rule-violation
  rule: L
  topic: 'smart|measurable'
  meaning: finds a goal that cannot be measured
  guidance: Make the goal specific and measurable.
  severity: MAJOR
  fix_skill: template-engine
  fix_action: rewrite-scenario
M:
  category: rule-violation
  rule: M
  topic: 'concise|repeat|repetition|duplicate|sentences max'
  meaning: finds text that adds nothing to the decision
  guidance: Trim it, or link to its source.
  severity: MAJOR
  fix_skill: template-engine
  fix_action: restructure
N:
  category: rule-violation
  rule: N
  topic: '\blinks?\b'
  meaning: finds a wrong or outdated link
  guidance: Link to the current, official page.
  severity: MAJOR
  fix_skill: template-engine
  fix_action: update-metadata
O:
  category: rule-violation
  rule: O
  topic: 'untestable'
  meaning: finds an untestable item left open
  guidance: Give it a reason, a date or condition, and a risk entry.
  severity: MAJOR
  fix_skill: template-engine
  fix_action: update-metadata
P:
  category: rule-violation
  rule: P
  topic: 'priority'
  meaning: corrects a priority
  guidance: Set the priority to P0, P1 or P2.
  severity: MAJOR
  fix_skill: tier-classifier
  fix_action: reclassify
scenario:
  category: missing-scenario
  topic: 'negative|edge.case|matching scenario|traceable to a scenario'
  meaning: asks for more coverage
  guidance: Add the scenario or criterion; a scenario needs a tier and a priority.
  severity: MAJOR
  fix_skill: scenario-builder
  fix_action: add-scenario
structure:
  category: structural
  meaning: is about formatting or placement
  guidance: Fix the layout and keep the content.
  severity: MINOR
  fix_skill: template-engine
  fix_action: restructure
tier:
  category: tier-mismatch
  topic: '\btiers?\b'
  meaning: corrects a tier
  guidance: Set the tier that fits the test's reach and cost.
  severity: MAJOR
  fix_skill: tier-classifier
  fix_action: reclassify
metadata:
  category: metadata-error
  meaning: corrects a field's value
  guidance: Set the field to the right value.
  severity: MINOR
  fix_skill: template-engine
  fix_action: update-metadata
checkbox:
  category: checkbox-fix
  topic: 'checkbox|\[x\]|unchecked'
  meaning: asks to change a checkbox
  guidance: Set the checkbox, and add any text that the comment gives.
  severity: MINOR
  fix_skill: template-engine
  fix_action: update-metadata
removal:
  category: text-removal
  meaning: asks to remove text
  guidance: Remove the text that the comment names.
  severity: MINOR
  fix_skill: template-engine
  fix_action: update-metadata
replace:
  category: text-replacement
  meaning: corrects the wording
  guidance: Replace the text that the comment names.
  severity: MINOR
  fix_skill: template-engine
  fix_action: replace-text
suggestion:
  category: suggestion
  meaning: attaches the change that it wants
  guidance: Apply the attached change.
  severity: MINOR
  fix_skill: template-engine
  fix_action: apply-suggestion
question:
  category: researchable
  meaning: asks a question that a document may answer
  severity: MAJOR
value:
  category: domain-value
  meaning: asks for a specific value and does not give it
  severity: MAJOR
detail:
  category: missing-detail
  meaning: asks for detail and does not give it
  severity: MAJOR
scope:
  category: scope-decision
  meaning: changes what is tested
  guidance: Scope changes need a PM's or lead's sign-off.
dispute:
  category: requirement-dispute
  meaning: challenges the requirement
  guidance: A requirement changes in its ticket, not in the plan.
approval:
  category: approval-needed
  meaning: asks for somebody's approval
  guidance: The plan cannot go ahead without it.
aside:
  category: ambiguous
  meaning: mentions a change and does not ask for it now
unclear:
  category: ambiguous
  meaning: asks for no clear change to the plan
praise:
  meaning: approves and asks for nothing
