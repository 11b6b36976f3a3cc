# Each weekday, audits the suite at the head of the stale queue and opens its draft pull request.
# Turn on "Allow GitHub Actions to create and approve pull requests" under Settings, Actions.
name: Audit a test suite

on:
  schedule:
    - cron: "17 5 * * 1-5"
  workflow_dispatch:
    inputs:
      scope:
        description: "stale for the next suite, or suite ID to audit one again"
        default: stale

permissions: {}

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency:
      group: suite-audit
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
          scope: ${{ inputs.scope || 'stale' }}
          triangulate: true
          fix: true
          fail-on: never
          docs: docs # a folder, owner/name or the address of a site
          source: src # leave out if the manifest routes suites to repositories
        env: # the {{VARIABLES}} that your cases use
          FRONT_URL: ${{ vars.FRONT_URL }}
          USER_EMAIL: ${{ vars.USER_EMAIL }}
          USER_PASSWORD: ${{ secrets.USER_PASSWORD }}
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        if: ${{ !cancelled() }}
        with:
          name: suite-audit
          path: qflow-results
