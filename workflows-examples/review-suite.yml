# Reviews the test cases that a pull request changes. Only findings that the change introduces fail the job.
name: Review test suites

on:
  pull_request: # with no `paths`, so that it can be a required check; a change to no suite gets no comment
  issue_comment: # zizmor: ignore[dangerous-triggers] qflow obeys only writers, and runs no code of the pull request
    types: [created]

permissions: {}

jobs:
  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency:
      group: review-suite-${{ github.event.pull_request.number }}
      cancel-in-progress: true
    permissions:
      contents: read # `write` with `fix: true`
      pull-requests: write # the report, as one comment, and suggestions
    steps:
      # No checkout is needed: qflow fetches the head and the merge base itself.
      - uses: org/qflow-action@v1
        with:
          mode: review-suite
          fail-on: high

  # Applies the offered fixes that someone with write access names, as in `/qflow approve S1 S3`.
  approve:
    if: github.event.issue.pull_request && github.event.sender.type != 'Bot' && contains(github.event.comment.body, '/qflow approve S')
    runs-on: ubuntu-latest
    timeout-minutes: 10
    # Every run answers all the approvals that are waiting, so none is lost when a waiting run is replaced.
    concurrency:
      group: review-suite-approve-${{ github.event.issue.number }}
    permissions:
      contents: write # the commit of fixes
      pull-requests: write # the answer, and the report
    steps:
      - uses: org/qflow-action@v1
        with:
          mode: review-suite
          fail-on: high # as above, for the report; this job does not fail on findings
