name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install 1.95 --component clippy,rustfmt --target wasm32-unknown-unknown && rustup default 1.95
      - run: .ci/run
      - run: scripts/test-install

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-14, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95 && rustup default 1.95
      - run: cargo test --workspace --locked --no-fail-fast
      - run: python -m pip install . --requirement python/requirements-test.txt
        if: ${{ !cancelled() }}
      - run: python -m pytest
        if: ${{ !cancelled() }}
