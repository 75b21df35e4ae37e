name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.platform }}
    strategy:
      matrix:
        include:
          # An old system, since a program needs a C library as new as the one that it was built with.
          - { platform: linux-x86-64, os: ubuntu-22.04 }
          - { platform: linux-arm64, os: ubuntu-22.04-arm }
          - { platform: macos-arm64, os: macos-latest }
          # The C runtime is linked in, so that nothing else needs installing.
          - { platform: windows-x86-64, os: windows-latest, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      NAME: torre-${{ github.ref_name }}-${{ matrix.platform }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
        with:
          # The last `Bench:` line may be far back.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && rustup default stable
      - run: cargo install --locked --path . --root built
      - run: TORRE=built/bin/torre .ci/bench
      - name: Pack
        run: |
          mkdir "$NAME" downloads
          cp -R built/bin/* README.md CHANGELOG.md LICENSE docs "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "downloads/$NAME.zip" "$NAME"
          else
            tar -czf "downloads/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: downloads
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum torre-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md in any download." torre-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
