# What review-plan knows of English and of a team's terms. `classify-comments.plan-rules.words` replaces a list.
# A phrase matches whole words in any case, with or without a plural "s". `*` stands for up to four words.

# Labels, by which the parts of a plan are found.
goals: [testing goal, test goal, test objective, testing objective]
regression-goals: [regression goal]
requirements: [review requirement]
use-cases: [use case]
criteria: [acceptance criteria]
exit-criteria: [exit criteria, exit condition, pass criteria, success criteria]
gaps: [gap, missing criteria]
testability: [testability]
nfrs: [non functional requirement, nfr]
kickoff: [kickoff, kick off, handoff]
limitations: [known limitation, feature limitation]
test-limitations: [test limitation]
exclusions: [out of scope]
extra-sections: [non goal, exit criteria]
untestable: [untestable aspect]
sign-off: [sign off, sign-off, signoff, signed off, agreement, approved by]
approvals: [approval, approved, approver, accepted by, agreed, sign off, sign-off, signoff, signed, agreement]
rationale: [rationale, reason, justification]
details: [detail, note, configuration, specific risk, risk, value, framework, comment]
mitigation: [mitigation]
risk: [risk, specific risk for this feature]
optional: [optional, if applicable, if any, if needed, remove this field, remove this section]
enhancement: [enhancement, design doc, design document]
tracking: [epic tracking, feature tracking, jira tracking, feature in jira]
parent: [parent stp, parent plan, parent test plan]
maturity: [feature maturity]
owners: [qe owner, test owner]
signers: [reviewer, approver]
approvers: [approver]
conventions: [document convention, glossary]
versions: [version]
exact-settings: [storage, platform, version]
tools: [test tool, testing tool]
upgrade: [upgrade, upgrading, upgraded]
usability: [usability]
dependencies: [dependencies]
scenario: [test scenario, scenario, test case]
tier: [tier]
priority: [priority]
requirement-id: [requirement id, requirement_id, jira id]
summary: [requirement summary]
# In a YAML description: the keys that say what is tested and what is expected.
outcomes: [title, what, acceptance criteria, validation, expected, expected result, condition]
steps: [test execution]

# What may stand before "template" in the name of a template.
template-names: [stp, std, tp, test, plan, testplan, qa, qe, child, parent, feature, yyyymmdd, nnnn, "0000", "000"]

# Values.
unfilled: [name/date, tbd, tba, tbc, todo, fixme, xxx, xxxx, xxxxx, to be determined, to be defined, to be decided, to be filled,
  lorem ipsum, to be agreed, to be added, to be confirmed, to be updated, to be completed, to be provided, to be filled in, to come,
  not decided, not decided yet, link to follow, details pending, to follow, coming soon, wip, placeholder, fill in, fill me in, fill in later, will add later, will update later,
  yyyy-mm-dd, dd/mm/yyyy, mm/dd/yyyy]
# What a prompt in brackets opens with.
prompts: [name, date, link to, links to, e.g, your, version, feature title, feature name, brief description, placeholder, namespace,
  jira-id, jira id, yyyy, owner, author, pm name, lead name]
# The same, but within a sentence these name a button.
instructions: [need to, add, insert, describe, list, link, define, summarize, summarise, propose, fill, explain, enter]
# Bracketed text of a template that plans keep.
tags: [p0, p1, p2, p3, tier 1, tier 2, tier 3, optional, br, sub, sup, details, summary]
# What stands in a sign-off that nobody has given yet.
unsigned: [name, date, pending, awaiting, needed, required, agreed, approved, "yes", pm, qe, qa, dev, lead, team,
  management, owner, architect, engineering, product, manager, reviewed, confirmed]
inapplicable: [does not depend on, is not required, is not applicable, is not relevant, is not needed, is not planned, is out of scope,
  are not required, are not needed, are not planned, does not apply, deferred, postponed, skipped,
  will not be done, will not be tested, will not be run, will not be performed, "won't be tested", no * planned]
# These rule out a kind of testing if its subject follows.
absences: [does not affect, does not change, does not add, does not introduce, does not require, does not need, does not have, does not expose, "doesn't add",
  "doesn't introduce", "doesn't require", "doesn't need", adds no, introduces no, requires no, needs no, has no, there is no, there are no]
lacks: [available, yet, access]
teams: [sig, team]
nothing: [will not be tested, will not be covered, "won't be tested", n/a, na, none, not applicable, not relevant, not required, not needed, none identified, nothing, nil,
  does not apply, irrelevant, not planned, not tested, not covered, out of scope, not in scope, skipped, no need]
# Words that add no reason to a "N/A".
no-reason: [feature, stp, plan, release, identified, testing, test, at this time, at the moment, currently, here, now, needed,
  required, necessary, known, case, epic]
# Review items that a bare "None" does not answer.
explained: [challenge, topology, acceptance criteria, use case, value, review requirement]
denials: ["no", none, n/a, not applicable, not relevant, not required, not needed, not planned, will not, "won't",
  does not, out of scope, not in scope, not tested, not covered, nothing]
promises: [will be tested, will be validated, will be verified, will be covered, will be automated, will test,
  will validate, will verify, will run, will be run, will be executed, will measure, will be measured, will check,
  will be checked, will cover, will automate, will exercise, will benchmark, will confirm, will be compared, will compare, will be exercised, will be added,
  will be performed, will perform, will be done, will be included, will include, will add * test, plan to test]
tested: [is checked, are checked, test checks, tests check, suite runs, verify, validate,
  is automated, are automated, is tested, are tested, is validated, are validated, is verified, are verified, is measured, are measured,
  covered by * test, covered by * scenario, covered in * scenario, new * test, tests verify, tests validate,
  test verifies, we test, we verify, we validate, we measure, we run]
# These say that the testing is somebody else's, or for later.
not-ours: [parent, separate, separately, elsewhere, future, later, next release, owned by, implicitly, as part of, same as, if]
# Beside a mention of tests, these say why no more are needed.
excuses: [not, never, existing, already, only, sufficient, enough, negligible, unchanged, agnostic, independent, unaffected, without,
  rather than, instead, "doesn't", "isn't", cannot, evaluated, reuse, inherit]
blockers: [blocked by, blocked on, blocked until, waiting for]
# These rule out a kind of testing that the same statement names.
excluded: [out of scope, not supported, unsupported, outside this plan, outside this stp, outside the scope, owned by * team]
introductions: [the following, the limitations are, these are, this section, below]
contrasts: [but, however]
checks: [verify, validate, test, confirm, ensure, check]
elsewhere: [ui team, owned by * team, covered by * team, tested by * team, handled by * team, team owns, team covers]
evaluated: [evaluated, considered, assessed, reviewed, analyzed, analysed, persist, persistent, persisted, stateless,
  no state, existing upgrade test, upgrade path, upgrade lane, upgrade ci lane, one-time]
generic: [standard, default, agnostic, any, all, generic, latest, current, various, same, usual, regular, normal, basic,
  supported, rwx, rwo, block, storage, class, storageclass, network, platform, version, cluster, setup, configuration, available,
  shared, independent, persistent, typical, common, existing, type]
stock: [standard, default, regular, normal, usual, generic, typical, basic, common]
unspecific: [all * supported, should support, must support, that support, supporting, sufficient, enough, any, suitable, appropriate, adequate,
  whatever, whichever, by default, as needed, as required, depends on, varies, no specific, no special, no preference]
# That any will do is an answer, but not for `exact-settings`.
indifferent: [agnostic, independent]
weighed: [evaluated, evaluation, assessed]
objections: [not, "don't", "don’t", "no", keep, leave, never, until, avoid, forbidden, only]
# An order to remove the template's comments has one of `guidance`, and no words beyond these two lists.
guidance: [template, html, guidance, instructional]
removal-order: [remove, delete, comment, example, text, placeholder, instruction, always, before, submitting, merging, review,
  opening, pr, pull request, plan, stp]
pointers: [see, refer to, same as, as above, as described in, covered in, described in, documented in]
permissions: [may be, may list, may have, may use, may name, is allowed, are allowed, is fine, are fine, is optional,
  are optional, need not]
covering: [stp covers, plan covers]
ranges: [later, and up, newer, above, onward, higher]
phases: [dev preview, developer preview, tech preview, technology preview, general availability, generally available, ga, tp, dp]

# Wording.
internals: [reconciler, reconcile, reconciled, reconciliation, reconcile loop, controller, annotation, finalizer, crd,
  informer, goroutine, mutex, sync loop, work queue, garbage collection, garbage collector, owner reference, etcd,
  handler, internal state, code path, webhook, launcher, status field]
vague: [properly, correctly, as expected, appropriately, as intended, as designed, smoothly, gracefully, works well,
  works fine, feature works, reasonable time, reasonably, acceptable time, acceptable performance, adequately,
  quickly, efficiently, seamlessly, minimal impact, minimal downtime, minimal disruption, normally, without issues, and so on, stuff]
hedges: [might be added, might be automated, may be added, maybe, probably, hopefully, perhaps, we think, i think,
  should be fine, should be ok, if time permits, if possible]
stories: [as a, as an, as the]
setup-verbs: [install, set up, provision, prepare, log in, login, ensure * is installed, ensure * is available]
setup-states: [is installed, are installed, is provisioned, cluster is available, cluster is running, cluster is up,
  feature gate is enabled, environment is ready, environment is set up, is set up, are set up, has at least * node]
conditions: [when, after, if, once, while, unless, with, without, during, on, by, and]
actions: [create, deploy, set, apply, run, start, stop, open, add, remove, delete, enable, disable, configure, perform, trigger,
  wait, restore, take, click, send, edit, update, pause, count, confirm, check]
beyond-tier-1: [end-to-end, end to end, e2e, upgrade]
regression: [regression test, regression suite, regression coverage, regression run, run * regression, "tier 2 regression",
  "tier 1 regression", existing * test, existing test, existing * functionality]
negative: [fail, failed, failing, failure, error, invalid, reject, rejected, denied, deny, forbidden, cannot, "can't", not,
  "no", never, negative, blocked, unsupported, unauthorized, unprivileged, missing, refuse, refused, prevent, prevented,
  non-existent, timeout, cancel, cancelled, canceled, abort, interrupted, malformed, edge case]
untested: [will not be tested, "won't be tested", not be adjusted, excluded from testing, cannot be tested, "can't be tested",
  not testable, is untestable, are untestable, unable to test, cannot test, out of scope for testing, no * available for testing]
imposed: [lack of * hardware, lack of * lab, lack of * environment, lack of * cluster, lab capacity, no * in the lab, no * in our lab,
  not available in * lab, not available to qe, qe has no access, qe does not have, we do not have, no * hardware available,
  no * cluster available, no * environment available, hardware is not available, hardware is unavailable]
chosen: [decided not to, chose not to, by choice, low priority, out of scope for this]
infrastructure: [cluster, storage class, operator, node, hardware, existing infrastructure]
deliveries: [team, deliver, deliverable, delivered, delivery, blocked, blocking, merged, release, provide, provided, upstream,
  vendor, provisioned by, pending, depends on, sig, fix]
meetings: [concern, issue, sync, call, meeting, kickoff, kick-off, handoff, conducted, held, done, completed, complete, took place, agreed, align,
  aligned, discussed, reviewed, testing strategy, test strategy, requirement, relevant, developer, dev, development, team, qe, session]
late: [after * implemented, after implementation, after * merged, after code freeze, once * implemented, once * merged,
  to be scheduled, will be scheduled, not yet held]
empty-promises: [will address, will be addressed, will handle, will be handled, will monitor, monitor closely, as needed,
  best effort, accept the risk, keep an eye, monitor the situation, wait and see]
unchanged-ui: [no * ui change, no ui, no new ui, not introduce * ui, no * ui component]
unchanged-scale: [no new scale, no new scalability, no scale requirement, no * scale impact]
limited-mechanisms: [live migration, live migrate, live-migratable]
limits: [limit, limited, limitation, throttled, parallelism, constraint, at once]
customer-value: [pm, ux, product manager, product management, customer, ui team, agreed, confirmed]
standard-tools: [pytest, ginkgo, gomega, junit, unittest, kubectl, oc, virtctl, git]
standard-terms: [api, cli, cpu, ci, ui, ip, ipv4, ipv6, os, qe, qa, url, http, ram]

# Other names for what a guide may ask for by the name of the list.
same-as-documentation: [doc, documented, user guide]
same-as-monitoring: [metric, alert]
same-as-scalability: [scale]
same-as-ui: [usability, console, ux]
same-as-pm: [product manager, product owner, product management]
same-as-qe-lead: [qe architect, qe manager, qa lead, test lead]
same-as-dev-lead: [developer, development lead, dev, tech lead, engineering lead]

# By these phrases AGENTS.md or the template asks for what a rule checks.
stated-tiers: [has tier, allowed tiers]
stated-comment-removal: [remove * comment, delete * comment]
stated-A-internals: [user perspective only, no implementation details, implementation terms]
stated-A-steps: [instead of user outcomes]
stated-A-story: [user story format]
stated-A.2-vague: [no vague statements, verifiable language]
stated-B-approvers: [approvers listed, approvers include, approvers must]
stated-B-child-plans: [lists all child, list all child]
stated-B-criteria-list: [criteria are individual]
stated-B-empty: [no empty field]
stated-B-generic-value: [not generic, versions are explicit, platform specified]
stated-B-handle: [github handle, github-username, github username, name and contact]
stated-B-layout: [current template]
stated-B-mitigation: [mitigations are specific, mitigation says]
stated-B-nfrs: [nfrs * address, nfrs * cover, non-functional requirements * address]
stated-B-no-reason: [without justification, n/a * without explaining, unchecked with justification]
stated-B-no-risks: [all risks * n/a]
stated-B-placeholder: [placeholder text]
stated-B-pointer: [requirements are listed]
stated-B-rationale: [has rationale, provide rationale]
stated-B-risk-fields: [supplemental field]
stated-B-scale-dismissed: [no new scale requirement]
stated-B-sign-off: [has * sign-off, needs * sign-off, requires * sign-off, agreement with name]
stated-B-template-text: [html comment, template boilerplate]
stated-B-ui-dismissed: [no ui changes]
stated-E-upgrade: [upgrade path was]
stated-F-phase: [which phase]
stated-F-version: [target version]
stated-G-standard-tool: [standard tools, only list tools]
stated-I-kickoff: [meeting takeaways]
stated-J-low-tier: ['tier 2: end-to-end']
stated-J-tier: [has tier, with tier and priority]
stated-K-misplaced-limitation: [limitations are constraints, distinguish constraint categories]
stated-K-no-negative: [negative and edge-case, negative * scenarios]
stated-K-regression: [regression tests are not]
stated-K-requirement-id: [requirement id]
stated-K-tick: [checked or unchecked, if applicable * unchecked]
stated-K-unticked: [unchecked when content, checkboxes marked]
stated-K-untraced-goal: [matching scenario, traceable to a scenario]
stated-L-goal: [goals are smart]
stated-M-other-risk: [category is included only if]
stated-M-overview: [sentences maximum, brief * sentences, at most * sentences]
stated-M-repeated-overview: [repetition of the * overview, repeat the * overview]
stated-M-standard-term: [feature-specific terms, standard acronyms]
stated-N-tracking: [enhancement * links to, tracking links to]
stated-P-order: [ordered by priority, goals by priority]
stated-P-priority: [has priority, missing * priority]

# By these a reviewer asks for the edit that a rule can make.
asked-B-extra: [not in the template, not part of the template, dropped from the template, extra section]
asked-B-template-text: [html comment, template comment, boilerplate, leftover, left over, guidance, example text]
asked-B-title-brackets: [bracket]
asked-G-standard-tool: [standard, is a given]
asked-J-low-tier: [tier, end-to-end, e2e]
asked-K-tick: [ticked, checked, unchecked, box, checkbox, contradict, contradictory, inconsistent]
asked-K-totals: [count, total]
asked-K-unticked: [ticked, checked, unchecked, box, boxes, checkbox, checkboxes]
asked-M-other-risk: [other]
asked-M-standard-term: [everyone knows, well known, standard term, no need to define]
asked-N-link: [link, handle]
asked-P-order: [order, ordered, ordering, sort, sorted, reorder, p0 first]
