name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # The tests install Debian's packages, make network namespaces and mount a small disk.
    container:
      image: rust:1.95.0-bookworm
      options: --privileged --shm-size 1g
    steps:
      - uses: actions/checkout@v4
        with:
          path: ledgehop
      # Some tests read public maps and schemas from `../shared`, and in CI they fail without them.
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.SHARED_REPOSITORY }}
          path: shared
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup component add clippy rustfmt
      - run: .ci/run
        working-directory: ledgehop

  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked --profile play --package ledgehop --package ledgehop-server
      - run: target/play/ledgehop replay --verify game/samples/brawl-v2.replay
