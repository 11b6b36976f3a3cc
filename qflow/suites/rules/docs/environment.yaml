ENV-001:
  reason: It answers 404 or 5xx, redirects in a loop or times out, so the case fails before it tests anything.
  exemptions: A case that expects that status. When a whole site is down, that is one finding.

ENV-002:
  reason: A step or an assertion names a control or a text that the page does not show.
  exemptions: Elements that depend on a step that was not performed, or on a state that qflow cannot set up.

ENV-003:
  reason: The label is gone, and the page has an element of the same kind with a similar label that no case names.
  exemptions: Differences in letter case, spacing, quotation marks, icons and a trailing colon or asterisk.

ENV-004:
  reason: The page refuses the signed-in user, or lacks the feature that the preconditions say is enabled.
  exemptions: A case that expects to be refused.

ENV-005:
  reason: Every case that needs this user is blocked. The fault may be the environment's rather than the suite's.
  exemptions: Reported once for each user. A user with no credentials in the environment leaves cases unchecked.

ENV-006:
  reason: A page that is unhealthy before the first step makes every later failure ambiguous.
  exemptions: Requests that qflow held back, other sites' resources, icons, and what `live.ignore-console` matches.

ENV-007:
  reason: 'One of the first four steps of a Critical case fails: its control is disabled or does not react.'
  exemptions: A flow that qflow stopped because the next request would change data.

ENV-008:
  reason: Every step was performed, and the page or the response contradicts the assertion.
  exemptions: Assertions that qflow cannot interpret or did not reach. They are reported as unchecked.
