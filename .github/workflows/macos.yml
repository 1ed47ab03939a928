name: macOS
on: [push, pull_request]
permissions:
  contents: read

jobs:
  build:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: |
          brew install ninja pkgconf qt eigen@3 highway nlohmann-json cli11 utf8proc pcre2 opencc libzip qpdf cgif \
            libimagequant md4c catch2 gettext poppler
          brew install --cask font-noto-sans font-noto-sans-math font-noto-sans-cjk-sc font-latin-modern-math
          echo "CMAKE_PREFIX_PATH=$(brew --prefix eigen@3):$RUNNER_TEMP/prefix" >>"$GITHUB_ENV"
      - name: Build QCustomPlot, which Homebrew lacks
        run: |
          cmake -S packaging/macos/qcustomplot -B "$RUNNER_TEMP/qcustomplot" -G Ninja --install-prefix "$RUNNER_TEMP/prefix"
          cmake --build "$RUNNER_TEMP/qcustomplot" --target install
      - run: cmake --preset release && cmake --build build --target attnlab core_tests
      - run: ctest --test-dir build --output-on-failure --no-tests=error --tests-regex '^(core|install)'
      - run: build/attnlab export --lesson attention --lang zh -o "$RUNNER_TEMP/讲稿 一.pdf"
