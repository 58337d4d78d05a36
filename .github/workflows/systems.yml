# Installs the project as its users do on each system, and solves the samples with it. Linux also runs .ci/run.
name: systems
on: [push, pull_request]
permissions:
  contents: read

jobs:
  install:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            tesseract: sudo apt-get update && sudo apt-get install -y tesseract-ocr
          - os: macos-latest
            tesseract: brew install tesseract
          - os: windows-latest
            tesseract: choco install -y tesseract
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: ${{ matrix.tesseract }}
      - run: python -m pip install uv
      - run: python tools/check_install.py

  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: .ci/run
