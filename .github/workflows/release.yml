# A tag such as v1.2.3 makes a draft release, with a wheel and a plain binary for each platform.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: The tag is the version in Cargo.toml
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

  build:
    needs: version
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, platform: linux-x86_64 }
          - { os: ubuntu-24.04-arm, platform: linux-aarch64 }
          - { os: macos-15, platform: macos-aarch64 }
          - { os: macos-15-intel, platform: macos-x86_64 }
          - { os: windows-2025, platform: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the wheel, and try its command
        run: |
          pip install cibuildwheel==4.3.5
          cibuildwheel python --output-dir dist
      - name: Pack the wheel's executable by itself
        env:
          ARCHIVE: wbw-${{ github.ref_name }}-${{ matrix.platform }}
        run: |
          python -m zipfile --extract dist/*.whl unpacked
          mkdir "$ARCHIVE"
          cp unpacked/*.data/scripts/wbw* LICENSE README.md "$ARCHIVE"
          chmod +x "$ARCHIVE"/wbw*
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "dist/$ARCHIVE.zip" "$ARCHIVE"
          else
            tar -czf "dist/$ARCHIVE.tar.gz" "$ARCHIVE"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: dist/
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Make the draft
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
