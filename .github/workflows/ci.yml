name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        check:
          - cmake --workflow --preset offline
          - cmake --workflow --preset test
          - cmake --workflow --preset tools
          - cmake --workflow --preset asan
          - .ci/lint
          - python3 -B tools/generate.py check
    container:
      image: debian:12
      options: --privileged # the tests use mount namespaces
    steps:
      - name: Install what the next two actions need
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates curl bzip2
      - uses: mamba-org/setup-micromamba@v2 # for other systems' toolchains, actionlint and NVIDIA's stubs
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the compat tests build earlier releases
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/install
      - run: ${{ matrix.check }}

  windows:
    if: github.event_name != 'schedule'
    runs-on: windows-2022
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shared: ["OFF", "ON"]
    env:
      CFLAGS: -W4 -WX
    steps:
      - uses: actions/checkout@v4
      - name: Build and install with MSVC
        run: |
          cmake -B build -DDYNRTC_EXAMPLES=ON -DBUILD_SHARED_LIBS=${{ matrix.shared }}
          cmake --build build --config Release --parallel
          cmake --install build --config Release --prefix prefix
      - name: Run the demo on NVIDIA's wheels
        run: cmake --build build --config Release --target demo
      - name: Link through the stand-ins, with /MT and /MD, and build the committed thin files
        run: |
          cmake -S tests/msvc/stand_ins -B consumer "-DDYNRTC_PREFIX=$(cygpath -m "$PWD/prefix")"
          cmake --build consumer --config Release
          ctest --test-dir consumer -C Release --output-on-failure --no-tests=error
      - name: Compile the single files
        run: |
          cmake --build build --config Release --target single-file
          cmake -B consumer -S tests/msvc/stand_ins "-DSINGLE_FILES=$(cygpath -m "$PWD/build/single-file")"
          cmake --build consumer --config Release --target single_files

  macos:
    if: github.event_name != 'schedule'
    runs-on: macos-latest
    timeout-minutes: 15
    env:
      CFLAGS: -Wall -Wextra -Wpedantic -Werror
    steps:
      - uses: actions/checkout@v4
      - name: Build and install
        run: |
          cmake -B build -DDYNRTC_EXAMPLES=ON
          cmake --build build --parallel
          cmake --install build --prefix prefix
      - name: The fallback example finds no CUDA
        run: build/bin/example-fallback | grep -Fx "Using the CPU."
      - name: So does the committed thin file
        run: |
          cc -Wall -Wextra -Wpedantic -Werror examples/hello.c thin/*.c -Iinclude/dynrtc/compat -o hello
          ./hello | grep "without CUDA"

  new-cuda-release:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - run: python3 -B tools/generate.py news
