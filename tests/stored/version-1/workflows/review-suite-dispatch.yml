# Reviews any scope on request. With `fix`, the fixes arrive as a draft pull request.
name: Review test suites on request

on:
  workflow_dispatch:
    inputs:
      scope:
        description: "suite ID, file PATH, diff, all, domain NAME or stale"
        default: all
      fix:
        description: Open a draft pull request with the proven fixes
        type: boolean
      verify:
        description: Check the cases against the live site
        type: boolean
      triangulate:
        description: Check assertions against docs, source and the live site
        type: boolean
      fail-on:
        description: The least severity that fails the job
        type: choice
        options: [blocker, critical, high, medium, never]
        default: high

permissions: {}

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency:
      group: review-suite-${{ inputs.scope }}
    permissions:
      contents: write # the branch with the fixes
      pull-requests: write # its draft pull request
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: org/qflow-action@v1
        with:
          mode: review-suite
          scope: ${{ inputs.scope }}
          fix: ${{ inputs.fix }}
          verify: ${{ inputs.verify }}
          triangulate: ${{ inputs.triangulate }}
          fail-on: ${{ inputs.fail-on }}
        env: # the {{VARIABLES}} that your cases use
          FRONT_URL: ${{ vars.FRONT_URL }}
          USER_EMAIL: ${{ vars.USER_EMAIL }}
          USER_PASSWORD: ${{ secrets.USER_PASSWORD }}
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        if: ${{ !cancelled() }}
        with:
          name: suite-review
          path: qflow-results
