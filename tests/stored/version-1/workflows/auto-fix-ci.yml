# Repairs a pull request whose CI has failed, and explains what it could not repair.
name: Auto-fix CI

on:
  workflow_run: # zizmor: ignore[dangerous-triggers] qflow never runs a fork's code
    workflows: [CI] # the `name:` of each workflow to repair
    types: [completed]
  workflow_dispatch:
    inputs:
      pr-number:
        description: The pull request to repair
      run-id:
        description: Or the failed run to repair
      dry-run:
        description: Only analyse
        type: boolean

permissions: {}

jobs:
  repair:
    # A failure, or a run that may show the cure: a re-run, or one on qflow's fix.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      contains(fromJSON('["failure", "timed_out"]'), github.event.workflow_run.conclusion) ||
      github.event.workflow_run.run_attempt > 1 ||
      contains(github.event.workflow_run.head_commit.message, '[auto-fix attempt ')
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # On the job, so that an event which the `if` turns away displaces nothing.
    concurrency:
      group: auto-fix-ci-${{ github.event.workflow_run.workflow_id }}-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch || github.run_id }}
    permissions:
      actions: write # read the logs and re-run a flake; `read` does without the re-run
      contents: write # push the fix
      pull-requests: write # the analysis, as one comment
    steps:
      # No checkout is needed: qflow fetches the failed commit itself.
      - uses: org/qflow-action@v1
        with:
          mode: auto-fix-ci
          pr-number: ${{ inputs.pr-number }}
          run-id: ${{ inputs.run-id }}
          dry-run: ${{ inputs.dry-run }}
