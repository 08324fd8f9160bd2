name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install Lean
        uses: leanprover/lean-action@v1
        with:
          lake-package-directory: verify/formal/lean
          auto-config: "false"
          use-github-cache: "false"
      - run: bash .ci/run
