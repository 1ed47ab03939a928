name: Windows
on: [push, pull_request]
permissions:
  contents: read

jobs:
  cross-compile:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            build-windows/prefix
            build-windows/libraries
          key: windows-${{ hashFiles('packaging/windows/build-libraries', 'packaging/windows/toolchain.cmake', 'packaging/windows/small/*') }}
      - run: scripts/test-windows
      - uses: actions/upload-artifact@v4
        with:
          name: attnlab-windows
          path: |
            build-windows/*-setup.exe
            build-windows/*-windows.zip
            build-windows/attnlab/core_tests.exe

  test:
    needs: cross-compile
    runs-on: windows-2022
    timeout-minutes: 30
    defaults:
      run:
        shell: pwsh
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: attnlab-windows
          path: build-windows
      - name: Install
        run: Start-Process (Resolve-Path build-windows/*-setup.exe) -ArgumentList /S -Wait
      - name: Run the core tests, with the installed libraries and dictionaries
        run: |
          $installed = "$env:LOCALAPPDATA/Programs/Attention Lab"
          Copy-Item "$installed/share/attnlab/opencc" /usr/share/opencc -Recurse
          $env:PATH = "$installed;$env:PATH"
          build-windows/attnlab/core_tests.exe
      - name: Export a deck
        run: '& "$env:LOCALAPPDATA/Programs/Attention Lab/attnlab.exe" export --lesson attention --lang zh -o "$env:RUNNER_TEMP/讲稿 一.pdf"'
