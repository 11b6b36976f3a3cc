name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions: {}

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency:
      group: ${{ github.workflow }}-check-${{ github.ref }}
      cancel-in-progress: true
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # The oldest Python that qflow supports; the container tests run the image's newer one.
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - run: .ci/run
        env:
          DOCKER_HOST: unix:///var/run/docker.sock
          QFLOW_BROWSER: google-chrome

  # As a fork with no published image runs it: built from the Dockerfile, by the real runner.
  action:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    permissions:
      contents: read
      pull-requests: read # qflow reads the pull request that it runs on
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: qflow
        uses: ./
        with:
          mode: review-suite
          scope: file examples/bookshop/suites/010-basket.csv
          fail-on: never
          dry-run: true
      - run: jq --exit-status '.cases > 0' "$RESULT"
        env:
          RESULT: ${{ steps.qflow.outputs.result-file }}
