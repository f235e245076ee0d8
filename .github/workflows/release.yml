# Builds the programs, the wheels and the source distribution for a tag, and attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-14, target: aarch64-apple-darwin }
          - { os: windows-2022, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      PROGRAM: grundy${{ matrix.ending }}
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95 && rustup default 1.95
      - name: Build and try the program
        run: |
          cargo build --release --locked
          "target/release/$PROGRAM" solve examples/wythoff.py --at 300,485
          mkdir dist
          tar -czf "dist/grundy-$GITHUB_REF_NAME-$TARGET.tar.gz" README.md LICENSE-* examples -C target/release "$PROGRAM"
      - name: Build and try the wheel
        run: |
          python -m pip install --requirement python/requirements-build.txt
          maturin build --release --out dist
          python -m pip install dist/*.whl
          python -m grundy solve examples/wythoff.py --at 300,485
      - run: maturin sdist --out dist
        if: runner.os == 'Linux'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
