name: Release checks

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  from-outside:
    runs-on: ubuntu-latest
    timeout-minutes: 240
    steps:
      # Cargo cannot fetch from a shallow clone, and the last release must be in it.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/release-check

  web:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/web
      - run: scripts/web browser
        env:
          CHROMIUM: google-chrome
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: target/site
