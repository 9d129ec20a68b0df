# Publishes the site, with the manual, to GitHub Pages. In the repository's settings, set the source of Pages to GitHub Actions.
name: Site

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

concurrency: site

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: |
          conda create --yes --quiet --prefix "$RUNNER_TEMP/mamba" --override-channels --channel conda-forge micromamba
          echo "$RUNNER_TEMP/mamba/bin" >> "$GITHUB_PATH"
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: .ci/site target/site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
