name: linefree audit
description: Fails unless a table of line-free counts, or the program that makes it, is right.
inputs:
  tables:
    description: The tables to judge, one path or glob pattern to a line.
  board:
    description: A spec such as 8x8, a template of one, or a board file.
  command:
    description: A program to test instead, such as "./dp {rows} {cols}".
  stdin:
    description: The program's standard input, such as "{rows} {cols}".
  vary:
    description: The values of each name, one to a line, such as n=1..9.
  of:
    description: What the answer is. One of total, maximum, optima and table.
  batch:
    description: How the program takes many cases in one input, such as "{cases}0 0".
  pattern:
    description: What the answer looks like, one pattern to a line.
  modulus:
    description: The answers are reduced modulo this number.
  seed:
    description: Chooses other random cases.
  out:
    description: A folder in which each case is kept, with its true answer.
  sequence:
    description: The tables hold terms, of a template such as "run3:{n}x{n}".
  "n":
    description: The terms that must all be there, such as 1..12.
  args:
    description: More flags for `linefree audit`, such as "--require certified".
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false
    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: bash "$GITHUB_ACTION_PATH/install.sh"
    # Each run saves the kernels anew, because it may have compiled more of them.
    - uses: actions/cache@v5
      with:
        path: ${{ steps.install.outputs.kernels }}
        key: linefree-${{ steps.install.outputs.version }}-${{ github.run_id }}-${{ github.job }}
        restore-keys: linefree-${{ steps.install.outputs.version }}-
    # Inputs pass through the environment, so no shell ever reads them as code.
    - shell: bash
      env:
        AUDIT_PYTHON: ${{ steps.install.outputs.python }}
        AUDIT_TABLES: ${{ inputs.tables }}
        AUDIT_BOARD: ${{ inputs.board }}
        AUDIT_COMMAND: ${{ inputs.command }}
        AUDIT_STDIN: ${{ inputs.stdin }}
        AUDIT_VARY: ${{ inputs.vary }}
        AUDIT_OF: ${{ inputs.of }}
        AUDIT_BATCH: ${{ inputs.batch }}
        AUDIT_PATTERN: ${{ inputs.pattern }}
        AUDIT_MODULUS: ${{ inputs.modulus }}
        AUDIT_SEED: ${{ inputs.seed }}
        AUDIT_OUT: ${{ inputs.out }}
        AUDIT_SEQUENCE: ${{ inputs.sequence }}
        AUDIT_N: ${{ inputs.n }}
        AUDIT_ARGS: ${{ inputs.args }}
      run: |
        export AUDIT_LIBRARY_PATH="${LD_LIBRARY_PATH:-}"
        "$AUDIT_PYTHON" "$GITHUB_ACTION_PATH/audit.py"
