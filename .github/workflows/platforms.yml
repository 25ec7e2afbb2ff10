# The suite on the systems that `./dev ports` can only compile for, or emulate.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.os }}, shared ${{ matrix.shared }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
        shared: ["OFF", "ON"]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: google/googletest
          ref: v1.18.0
          path: build/googletest-source
      - run: pipx install 'cmake>=4.4'
      # Abseil and nlohmann/json are fetched.
      - name: Configure
        env:
          SHARED: ${{ matrix.shared }}
        run: >-
          cmake -S . -B build/native
          -DCMAKE_BUILD_TYPE=RelWithDebInfo -DBUILD_SHARED_LIBS="$SHARED" -DENFORCE_INSTALL=OFF
          -DCMAKE_PROJECT_INCLUDE="$GITHUB_WORKSPACE/tests/ports/googletest.cmake"
          -DGOOGLETEST_SOURCE=build/googletest-source
      - name: Build
        run: cmake --build build/native --config RelWithDebInfo --parallel
      - name: Test
        run: ctest --test-dir build/native --build-config RelWithDebInfo --output-on-failure --timeout 600
