# Runs .ci/full. Tests on the real systems, and builds the command, the C library and a wheel for each.
# This workflow has been checked with actionlint, and has never been run.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Emulators, sanitizers, packaging and the oldest supported Rust.
  full:
    runs-on: ubuntu-24.04
    container: rust:1-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: |
          git config --global --add safe.directory "$PWD"
          rustup component add clippy rustfmt
          .ci/full

  # The viewer, which each system builds into its command.
  page:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: |
          rustup target add wasm32-unknown-unknown
          cd web && npm ci && npm run build
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: web/page/index.html
          if-no-files-found: error

  system:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v5
        with:
          name: page
          path: cli/page

      - name: Test the library and the command
        run: cargo test --locked

      - name: Build the command and the C library
        run: |
          cargo install --locked --path cli --root built
          cargo build --locked --release --package hashlife-c
          mkdir built/lib built/include
          cp c/include/hashlife.h built/include
          find target/release -maxdepth 1 \
            \( -name '*.a' -o -name '*.so' -o -name '*.dylib' -o -name '*.dll' -o -name '*.lib' \) \
            -exec cp {} built/lib \;
          grep -rq '<body data-pattern="">' built/bin
          # An artifact drops the run bit of its files, and an archive keeps it.
          tar -czf hashlife.tar.gz -C built bin lib include

      - name: Test the installed C library
        if: runner.os != 'Windows'
        run: |
          make -C c install PREFIX="$RUNNER_TEMP/prefix"
          cd "$RUNNER_TEMP"
          cc -pthread "$GITHUB_WORKSPACE/c/tests/interface.c" -Iprefix/include -Lprefix/lib -lhashlife
          LD_LIBRARY_PATH=prefix/lib ./a.out

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --out dist --target-dir target-wheel
          manylinux: auto

      # The Python tests of long work and of soups send signals that Windows lacks.
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl pytest numpy tqdm distributed
          if [ "$RUNNER_OS" = Windows ]; then
            python -m pytest --ignore python/tests/test_long_work.py --ignore python/tests/test_soups.py
          else
            python -m pytest
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: hashlife-${{ matrix.runner }}
          path: |
            hashlife.tar.gz
            dist
