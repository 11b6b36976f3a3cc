# Goes with auto-fix-ci.yml. Answers `/qflow` commands, and looks for thumbs-up approvals, which raise no event.
name: Auto-fix CI commands

on:
  issue_comment: # zizmor: ignore[dangerous-triggers] qflow obeys only writers, and never runs a fork's code
    types: [created]
  schedule:
    - cron: "7,37 * * * *"

permissions: {}

jobs:
  command:
    if: >-
      github.event_name == 'schedule' ||
      (github.event.issue.pull_request && github.event.comment.user.type != 'Bot' &&
      (contains(github.event.comment.body, '/qflow') || contains(github.event.comment.body, '/triage-pr')))
    runs-on: ubuntu-latest
    timeout-minutes: 70 # a sweep repairs up to three pull requests
    # A group for each comment: GitHub drops a waiting job when another joins its group, and every command is due an answer.
    concurrency:
      group: auto-fix-ci-${{ github.event.comment.id || 'sweep' }}
    permissions:
      actions: write # read the logs and re-run a flake; `read` does without the re-run
      contents: write # push a fix or a revert
      pull-requests: write # answer, and update the analysis
    steps:
      # qflow itself checks that the commenter has write access.
      - uses: org/qflow-action@v1
        with:
          mode: auto-fix-ci
