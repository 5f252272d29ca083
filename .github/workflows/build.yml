name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, node: '20.19' }
          - { os: ubuntu-24.04, node: '24' }
          - { os: macos-15, node: '24' }
          - { os: windows-2025, node: '24' }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - name: Let Chromium's sandbox use user namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm test
      - run: npm run test:e2e
      - if: runner.os == 'Linux'
        run: npm run lint && npm run test:package

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            install: sudo apt-get install -y ./dist/*.deb
            command: /usr/bin/wrenchy
          - os: macos-15
            install: hdiutil attach dist/*.dmg -mountpoint /tmp/wrenchy && cp -R /tmp/wrenchy/Wrenchy.app /Applications/
            command: /Applications/Wrenchy.app/Contents/Resources/bin/wrenchy
          - os: windows-2025
            install: MSYS_NO_PATHCONV=1 ./dist/*.exe /S '/D=C:\Wrenchy'
            command: C:/Wrenchy/resources/bin/wrenchy.cmd
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: '24'
          cache: npm
      - run: npm run package
      - name: Install it
        run: ${{ matrix.install }}
      - name: Read a file with the command, and open the window
        run: npx tsx scripts/package/smoke.ts '${{ matrix.command }}'
      - uses: actions/upload-artifact@v4
        with:
          name: wrenchy-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.AppImage
            dist/*.deb
            dist/*.tar.gz
            dist/*.dmg
            dist/*.exe
