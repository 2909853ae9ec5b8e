name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  all-checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # Ubuntu's own Chromium is a snap, and the runner has Chrome and Firefox already.
      CHROMIUM: /usr/bin/google-chrome
      FIREFOX: /usr/bin/firefox
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile default && rustup default 1.95.0
      - name: Let bubblewrap make user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run

  cargo-test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile minimal
      - run: cargo test --locked --no-fail-fast

  rust-analyzer:
    runs-on: ubuntu-24.04
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile minimal --component rust-analyzer,rust-src
      - run: cargo build --locked && .ci/editors rust

  minimum-rust:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.89.0 --profile minimal
      - run: cargo +1.89.0 check --locked --workspace
