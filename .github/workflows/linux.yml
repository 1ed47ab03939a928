name: Linux
on: [push, pull_request]
permissions:
  contents: read

jobs:
  debian:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The linters' versions are Debian 12's, and its packages run on the most systems.
          - {release: bookworm, check: bash .ci/run}
          - {release: trixie, check: scripts/test}
    runs-on: ubuntu-24.04
    container: debian:${{ matrix.release }}
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ${{ matrix.check }}
      - name: Package, without the tests' assertions
        run: rm -r build && scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: attnlab-${{ matrix.release }}
          path: |
            build/*.deb
            build/*-linux.tar.gz
