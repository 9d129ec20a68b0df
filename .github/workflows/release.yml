# A tag such as v0.1.0 makes a draft release, with a program for each system.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

defaults:
  run:
    shell: bash

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: undercroft-${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --target ${{ matrix.target }} && rustup default stable
      - run: .ci/bundle ${{ matrix.target }}
      - name: Try it
        run: |
          "target/dist/$NAME/undercroft" new underworld try.undercroft --levels 2
          "target/dist/$NAME/undercroft" do try.undercroft go A
          "target/dist/$NAME/undercroft" export try.undercroft --format pdf -o try.pdf
      - name: Pack it
        working-directory: target/dist
        run: |
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$NAME.zip" "$NAME"; else tar czf "$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.NAME }}
          path: |
            target/dist/*.zip
            target/dist/*.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: bundle
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum undercroft-* > SHA256SUMS && gh release create "$GITHUB_REF_NAME" --draft --generate-notes undercroft-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
