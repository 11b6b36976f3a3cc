# Trigger phrases, by the kind in kinds.yaml that they point to. A team's own terms are first put into general words:
# each of the word list `standard-tools` reads as "standard tool", and each of `internals` as "internal".

# These nearly always mean their kind.
telling:
  scope: [out of scope, not in scope, shouldn't test, should not test, remove this requirement, not for this release,
    descope, can wait, PM wants, product wants, not going to test, won't test, no capacity, time permits, be in
      scope, -> in scope, back in scope, into scope]
  dispute: [requirement is wrong, acceptance criteria should be, Jira needs update, feature changed, not how it
      works, never promised, never agreed, won't guarantee, can't guarantee]
  approval: [need PM approval, check with, ask the dev, architect should review, sign-off needed, PM/UX, PM approval,
    UX input, belongs to PM]
  A: [implementation detail, not user-observable, user-observable outcome only, not how it's tested]
  A.2: [anthropomorphizing]
  B: [missing section, wrong heading, section order, section is missing]
  C: [prerequisite as scenario, setup step, not a test]
  D: [infrastructure not dependency, not another team]
  E: [persistent state, upgrade path was evaluated]
  F: [wrong version, version mismatch, outdated version]
  G: [standard tool listed, remove from tools]
  H: [duplicate risk, risk already listed, redundant risk]
  J: [multiple tiers, one tier per row, split tiers]
  K: [scope contradicts, inconsistent with Section III, regression scenario]
  L: [not SMART, vague goal, unmeasurable]
  P: [missing priority, wrong priority, priority should be]
  scenario: [missing scenario, no negative test, need a test for, no coverage for, add scenario, what about testing,
    missing AC, add something like, add AC for]
  structure: [wrong section, table broken, missing header, section numbering]
  tier: [should be Tier, wrong tier, not Tier 1, this is E2E, this is functional, tier classification]
  metadata: [incorrect date, Jira field]
  checkbox: ['check [x]', mark as checked, unchecked suggests, should be checked]
  removal: [strip out]
  question: [how many, what scale, what version, which storage class, what's the expected, how should]
  value: [specify the actual, not generic, exact name, real value, actual storage class, specific version]
  detail: [add detail about, elaborate on, more specific, what does this mean for, how does this affect]

# People also use these in passing.
suggestive:
  A: [internal]
  A.2: [vague, properly, correctly, as expected]
  B: [template, Document Conventions]
  D: [pre-existing]
  E: [upgrade testing, should be N/A]
  scenario: [untested]
  structure: [formatting, move to, markdown]
  metadata: [component name, metadata, '[Name/Date]', '[TBD]', placeholder]
  checkbox: [for consistency]
  removal: [remove, delete, drop]
  question: [what, which, specify]
