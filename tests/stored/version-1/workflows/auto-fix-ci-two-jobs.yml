# Instead of auto-fix-ci.yml and auto-fix-ci-commands.yml, for a toolchain that qflow's image lacks.
# The commands come from .github/qflow.yml on the base branch, for example:
#
#   auto-fix-ci:
#     commands:
#       lint: cargo fmt --check
#       test: cargo test
#       fix: cargo fmt
name: Auto-fix CI

on:
  workflow_run: # zizmor: ignore[dangerous-triggers] qflow never runs a fork's code
    workflows: [CI] # the `name:` of each workflow to repair
    types: [completed]
  issue_comment:
    types: [created]

permissions: {}

jobs:
  # Runs the repository's code with no sandbox, so it must hold no token that can write, and no secret.
  prepare:
    if: >-
      contains(fromJSON('["failure", "timed_out"]'), github.event.workflow_run.conclusion) ||
      github.event.workflow_run.run_attempt > 1 ||
      contains(github.event.workflow_run.head_commit.message, '[auto-fix attempt ') ||
      (github.event.issue.pull_request && github.event.comment.user.type != 'Bot' &&
      (contains(github.event.comment.body, '/qflow') || contains(github.event.comment.body, '/triage-pr')))
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency:
      group: auto-fix-ci-${{ github.event.workflow_run.workflow_id }}-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch || github.event.comment.id }}
    permissions:
      actions: read # the logs
      contents: read # the failed commit
      pull-requests: read # earlier attempts and approvals
    steps:
      # Set up your toolchain here, as CI does, but with no cache. No checkout is needed.
      - run: pipx run --spec git+https://github.com/org/qflow-action@v1 qflow action
        env:
          INPUT_MODE: auto-fix-ci
          INPUT_STAGE: prepare
          INPUT_GITHUB_TOKEN: ${{ github.token }}
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: qflow-patch
          path: qflow-results/auto-fix-ci.patch.json
          if-no-files-found: ignore
          retention-days: 1

  # Runs none of the repository's code. It decides everything again, and takes only the patch from the first job.
  publish:
    needs: prepare
    if: ${{ !cancelled() && needs.prepare.result != 'skipped' && needs.prepare.result != 'cancelled' }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      actions: write # read the logs and re-run a flake; `read` does without the re-run
      contents: write # push the fix
      pull-requests: write # the analysis, as one comment
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: qflow-patch
          merge-multiple: true
          path: qflow-results
      - uses: org/qflow-action@v1
        with:
          mode: auto-fix-ci
          stage: publish
