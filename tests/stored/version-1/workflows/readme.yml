on:
  workflow_run:
    workflows: [CI] # the `name:` of your CI workflow
    types: [completed]
jobs:
  repair:
    if: github.event.workflow_run.conclusion == 'failure'
    runs-on: ubuntu-latest
    permissions: { actions: write, contents: write, pull-requests: write }
    steps:
      - uses: org/qflow-action@v1
        with: { mode: auto-fix-ci }
