name: Check

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        # macos-latest is Apple silicon. numba has no wheels for Intel Macs.
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11"]
        include:
          - os: ubuntu-latest
            python: "3.15" # the newest that numba has wheels for
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      VANDSIM_CACHE: ${{ github.workspace }}/../machine-code
    steps:
      - name: Check files out with the line endings that they have
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install, compile, play and save
        run: python scripts/start.py simulate vandtia lowest random --games 500k --seed 1 --out "$RUNNER_TEMP/run"
      - name: Resume from the cached machine code
        run: python scripts/start.py simulate vandtia lowest random --games 1M --out "$RUNNER_TEMP/run" --resume
      - name: Lint, types and tests
        if: runner.os == 'Linux' && matrix.python == '3.11'
        run: python scripts/check.py
      # Some tests need POSIX signals, a browser on PATH, or OpenSpiel, which has no wheels for
      # Python 3.15. CI=true would make a skip a failure.
      - name: Tests
        if: runner.os != 'Linux' || matrix.python != '3.11'
        run: env -u CI python scripts/check.py tests
