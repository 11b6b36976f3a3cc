name: qflow
description: Repair red CI runs, triage reviews of test plans and audit test suites. Writes on evidence, and suggests the rest.
branding:
  icon: check-circle
  color: green

inputs:
  mode:
    description: "What to do: `auto-fix-ci`, `classify-comments` or `review-suite`."
    required: true
  github-token:
    description: "The token for GitHub's API and for pushes."
    default: "${{ github.token }}"
  config:
    description: "The config file's path in the repository."
    default: ".github/qflow.yml"
  scope:
    description: "review-suite: `suite ID`, `file PATH`, `diff`, `all`, `domain NAME` or `stale`. The default is `diff` on a pull request, else `all`."
  fix:
    description: "review-suite and classify-comments: commit the fixes that are proven."
    default: "false"
  suggest:
    description: "Post the edits that are offered as suggestions in a review. With `false`, the report shows them as diffs."
    default: "true"
  verify:
    description: "review-suite: check the cases against the live site."
    default: "false"
  triangulate:
    description: "review-suite: check assertions against docs, source and the live site. Implies `verify`."
    default: "false"
  docs:
    description: "review-suite: the product's documentation, for `triangulate`."
  source:
    description: "review-suite: the product's source code, for `triangulate`."
  fail-on:
    description: "review-suite: the least severity that fails the job: `blocker`, `critical`, `high`, `medium`, `informational` or `never`."
    default: "high"
  dry-run:
    description: "Only report: no edit, push or comment, and none of the repository's code runs."
    default: "false"
  pr-number:
    description: "The pull request to work on, for an event that names none."
  run-id:
    description: "auto-fix-ci: the failed run to work on, for an event that names none."
  stage:
    description: "A part of the work, where it takes two jobs. For auto-fix-ci, `prepare` runs the repository's code and only saves the checked patch, and `publish` pushes that patch. In any mode, `fork` posts the report and suggestions on the fork's pull request whose run has just ended."
  model:
    description: "An optional language model: `anthropic/NAME` or `openai/NAME`."
  model-url:
    description: "The model's endpoint, if not the provider's own."
  model-api-key:
    description: "The model's key."

outputs:
  result-file:
    description: "The JSON result's path, from the workspace. Always set."
  report-file:
    description: "The whole Markdown report's path, from the workspace."
  skipped:
    description: "Why there was nothing to do; otherwise empty."
  verdict:
    description: "review-suite: `PASS`, `PASS WITH WARNINGS` or `NEEDS FIXES`."
  findings:
    description: "review-suite: the number of findings. classify-comments: those that the pull request adds to its plans."
  sarif-file:
    description: "review-suite: the SARIF report's path, from the workspace."
  matrix:
    description: "review-suite with scope `stale`: the suites that are due, as a job matrix."
  outcome:
    description: "auto-fix-ci: `fixed`, `partial`, `needs-approval`, `needs-human`, `flaky`, `exhausted` or `nothing-to-do`."
  commit:
    description: "The commit that was pushed, if any."
  lint-errors:
    description: "auto-fix-ci: the number of lint errors."
  type-errors:
    description: "auto-fix-ci: the number of type errors."
  test-errors:
    description: "auto-fix-ci: the number of test failures."
  build-errors:
    description: "auto-fix-ci: the number of build errors."
  auto-fixable:
    description: "classify-comments: the number of comments routed to auto-fix."
  propose-fix:
    description: "classify-comments: the number of comments routed to propose-fix."
  needs-human:
    description: "classify-comments: the number of comments that need a person."

runs:
  using: docker
  image: Dockerfile
  # The image's own entry point again: Actions Runner Controller's Kubernetes mode starts only one that is named here.
  entrypoint: /usr/bin/tini
  args: ["-s", "--", /opt/qflow/bin/python, "-I", /opt/qflow/app/entrypoint.py]
