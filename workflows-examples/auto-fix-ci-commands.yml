# Goes with auto-fix-ci.yml. Answers `/qflow` commands and the approval box, and sweeps for what raises no event.
name: Auto-fix CI commands

on:
  issue_comment: # zizmor: ignore[dangerous-triggers] qflow obeys only writers, and never runs a fork's code
    types: [created, edited] # a tick of the approval box is an edit
  schedule:
    - cron: "7 9,15 * * 1-5" # thumbs-up approvals, and the results of re-runs: about 45 billed minutes a month

permissions: {}

jobs:
  command:
    if: >-
      github.event_name == 'schedule' ||
      (github.event.issue.pull_request && github.event.sender.type != 'Bot' &&
      (contains(github.event.comment.body, '/qflow') || contains(github.event.comment.body, '/triage-pr')))
    runs-on: ubuntu-latest
    timeout-minutes: 70 # a sweep repairs up to three pull requests
    # A group for each comment: GitHub drops a waiting job when another joins its group, and every command is due an answer.
    concurrency:
      group: auto-fix-ci-${{ github.event.comment.id || 'sweep' }}
    permissions:
      actions: write # read the logs and re-run a flake; `read` does without the re-run
      checks: read # tell a job that timed out from one that was cancelled
      contents: write # push a fix or a revert
      pull-requests: write # answer, and update the analysis
    steps:
      # qflow itself checks that the commenter has write access.
      - uses: org/qflow-action@v1
        with:
          mode: auto-fix-ci
