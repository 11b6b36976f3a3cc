# The jobs of a fork's pull request cannot comment. This one follows them, and posts their report and suggestions.
name: Suggest to forks

on:
  workflow_run: # zizmor: ignore[dangerous-triggers] this workflow runs none of a fork's code, and pushes nothing
    workflows: [Prepare a fix for a fork, Triage plan reviews, Review test suites]
    types: [completed]

permissions: {}

jobs:
  post:
    if: >-
      startsWith(github.event.workflow_run.event, 'pull_request') &&
      contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion) &&
      (github.event.workflow_run.head_repository.full_name != github.repository || !github.event.workflow_run.pull_requests[0])
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency:
      group: qflow-fork-${{ github.event.workflow_run.workflow_id }}-${{ github.event.workflow_run.head_sha }}
    permissions:
      actions: read # the prepared fix, and CI's logs
      contents: read
      pull-requests: write # the report, as one comment, and suggestions
    steps:
      - if: github.event.workflow.name == 'Prepare a fix for a fork'
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
          pattern: qflow-patch
          merge-multiple: true
          path: qflow-results
      - uses: org/qflow-action@v1
        with:
          mode: >-
            ${{ fromJSON('{"Prepare a fix for a fork": "auto-fix-ci", "Triage plan reviews": "classify-comments",
            "Review test suites": "review-suite"}')[github.event.workflow.name] }}
          stage: fork
