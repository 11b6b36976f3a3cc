# Sorts the review comments on test plans, applies the ones that spell out their edit, and answers `/qflow approve`.
name: Triage plan reviews

on:
  # A comment on a line is always part of a review, so this also covers new inline comments.
  pull_request_review:
    types: [submitted, edited, dismissed]
  pull_request_review_comment:
    types: [edited, deleted]
  issue_comment: # zizmor: ignore[dangerous-triggers] qflow obeys only writers, and runs no code of the pull request
    types: [created]
  workflow_dispatch:
    inputs:
      pr-number:
        description: The pull request to triage
        required: true

permissions: {}

jobs:
  triage:
    if: github.event_name != 'issue_comment' || github.event.issue.pull_request
    runs-on: ubuntu-latest
    timeout-minutes: 15
    # Every run reads the whole review, so nothing is lost when a waiting run is replaced by a newer one.
    concurrency:
      group: classify-comments-${{ github.event.pull_request.number || github.event.issue.number || inputs.pr-number }}
    permissions:
      contents: write # the commit of edits; `read` without `fix: true`
      pull-requests: write # the report, and replies on threads
    steps:
      # No checkout is needed: qflow fetches the head itself, and runs none of its code.
      - uses: org/qflow-action@v1
        with:
          mode: classify-comments
          fix: true
          pr-number: ${{ inputs.pr-number }}
