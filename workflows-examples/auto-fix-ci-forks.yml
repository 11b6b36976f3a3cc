# Goes with forks.yml. Waits for CI to fail on a fork's pull request, and works out a fix.
# This is the only job that runs a fork's code: it has no secret, and a token that cannot write.
name: Prepare a fix for a fork

on: pull_request

permissions: {}

jobs:
  prepare:
    if: github.event.pull_request.head.repo.full_name != github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 40
    concurrency:
      group: auto-fix-ci-fork-${{ github.event.pull_request.number }}
      cancel-in-progress: true
    permissions:
      actions: read # CI's runs and their logs
      contents: read # the failed commit
      pull-requests: read
    steps:
      - uses: org/qflow-action@v1
        with:
          mode: auto-fix-ci
          stage: prepare
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: qflow-patch
          path: qflow-results/auto-fix-ci.patch.json
          if-no-files-found: ignore
          retention-days: 1
