# Reviews the test cases that a pull request changes. Only findings that the change introduces fail the job.
name: Review test suites

on:
  pull_request:
    paths: ["**.csv"]

permissions: {}

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency:
      group: review-suite-${{ github.event.pull_request.number }}
      cancel-in-progress: true
    permissions:
      contents: read # `write` with `fix: true`
      pull-requests: write # the report, as one comment
    steps:
      # No checkout is needed: qflow fetches the head and the merge base itself.
      - uses: org/qflow-action@v1
        with:
          mode: review-suite
          fail-on: high
