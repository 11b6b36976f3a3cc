# Each weekday, audits several suites side by side, each in its own draft pull request.
# `review-suite.audit-batch` in .github/qflow.yml says how many.
name: Audit several test suites

on:
  schedule:
    - cron: "17 5 * * 1-5"
  workflow_dispatch:

permissions: {}

concurrency:
  group: suite-audit

jobs:
  queue:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      pull-requests: read # which suites have an open audit
    outputs:
      matrix: ${{ steps.queue.outputs.matrix }}
    steps:
      - id: queue
        uses: org/qflow-action@v1
        with:
          mode: review-suite
          scope: stale

  audit:
    name: Audit ${{ matrix.id }}
    needs: queue
    # GitHub rejects an empty matrix.
    if: ${{ fromJSON(needs.queue.outputs.matrix).include[0] }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.queue.outputs.matrix) }}
    permissions:
      contents: write # the audit's branch, and the record of whose turn it was
      pull-requests: write # its draft pull request
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: org/qflow-action@v1
        with:
          mode: review-suite
          scope: ${{ matrix.scope }}
          triangulate: true
          fix: true
          fail-on: never
          docs: docs # a folder, owner/name or the address of a site
          source: src # leave out if the manifest routes suites to repositories
        env: # a user for each job (USER_EMAIL_0, USER_EMAIL_1...), so that their sessions do not collide
          FRONT_URL: ${{ vars.FRONT_URL }}
          USER_EMAIL: ${{ vars[format('USER_EMAIL_{0}', strategy.job-index)] }}
          USER_PASSWORD: ${{ secrets.USER_PASSWORD }}
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        if: ${{ !cancelled() }}
        with:
          name: suite-audit-${{ matrix.slug }}
          path: qflow-results
