name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - run: cargo test --workspace --locked

  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: npm ci && npm run lint && npm run check
        working-directory: editors/vscode

  package:
    if: github.ref_type == 'tag'
    needs: [test, lint]
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs at least the glibc that it was built with, and this image has 2.28.
          - { platform: linux-x64, runner: ubuntu-24.04, container: "almalinux:8" }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, container: "almalinux:8" }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025 }
          - { platform: win32-arm64, runner: windows-11-arm }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      PYTHON: python
    steps:
      - name: Install the container's tools
        if: matrix.container
        run: |
          dnf install -y diffutils findutils gcc git tar python3.12 python3.12-pip
          ln -s /usr/bin/python3.12 /usr/local/bin/python
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: dtolnay/rust-toolchain@stable
      - run: python -m pip install --requirement .ci/requirements.txt
      - name: Check that the tag names this version
        run: |
          grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          grep -F "\"version\": \"${GITHUB_REF_NAME#v}\"" editors/vscode/package.json
      - run: cargo xtask dist
      - run: .ci/packages
      - run: mv target/dist/mlir-analyzer.vsix "target/dist/mlir-analyzer-${GITHUB_REF_NAME#v}-${{ matrix.platform }}.vsix"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/dist
          if-no-files-found: error

  release:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
