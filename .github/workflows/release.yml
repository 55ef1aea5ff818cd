name: Release

# A tag publishes a release. A run started by hand only builds and tests the executables.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  DENO_VERSION: 2.9.6

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x64, runner: ubuntu-24.04, suffix: "" }
          - { target: linux-arm64, runner: ubuntu-24.04-arm, suffix: "" }
          - { target: macos-x64, runner: macos-15-intel, suffix: "" }
          - { target: macos-arm64, runner: macos-15, suffix: "" }
          - { target: windows-x64, runner: windows-2025, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - run: deno task compile ${{ matrix.target }}
      - name: Run a review on the executable, in an empty folder
        run: deno test -A --no-check tests/packaging/executable_test.ts
        env:
          ELENCHUS_TEST_EXECUTABLE: dist/elenchus-${{ matrix.target }}${{ matrix.suffix }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: |
            dist/elenchus-*
            dist/THIRD_PARTY_NOTICES.txt
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - run: deno task test
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - name: Add the npm package, which the action and the GitLab recipe install
        run: npm pack --silent --pack-destination release
      - name: Add the MCP bundles, server.json and checksums
        run: deno task release "$GITHUB_REPOSITORY" "$GITHUB_REF_NAME" release
      - run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
