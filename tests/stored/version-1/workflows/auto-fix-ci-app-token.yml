# Instead of auto-fix-ci.yml: pushes as a GitHub App, so that CI starts on the fix by itself.
# Give auto-fix-ci-commands.yml the same token, since qflow trusts only the comments of the account that it acts as.
name: Auto-fix CI

on:
  workflow_run: # zizmor: ignore[dangerous-triggers] qflow never runs a fork's code
    workflows: [CI] # the `name:` of each workflow to repair
    types: [completed]

permissions: {}

jobs:
  repair:
    # A failure, or a run that may show the cure: a re-run, or one on qflow's fix.
    if: >-
      contains(fromJSON('["failure", "timed_out"]'), github.event.workflow_run.conclusion) ||
      github.event.workflow_run.run_attempt > 1 ||
      contains(github.event.workflow_run.head_commit.message, '[auto-fix attempt ')
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency:
      group: auto-fix-ci-${{ github.event.workflow_run.workflow_id }}-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}
    steps:
      - id: app
        uses: actions/create-github-app-token@bcd2ba49218906704ab6c1aa796996da409d3eb1 # v3.2.0
        with:
          client-id: ${{ vars.QFLOW_APP_CLIENT_ID }}
          private-key: ${{ secrets.QFLOW_APP_PRIVATE_KEY }}
          permission-actions: write
          permission-contents: write
          permission-pull-requests: write
      - uses: org/qflow-action@v1
        with:
          mode: auto-fix-ci
          github-token: ${{ steps.app.outputs.token }}
