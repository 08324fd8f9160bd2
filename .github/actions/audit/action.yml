name: linefree audit
description: Fails unless a table of line-free counts, or the program that makes it, is right.
inputs:
  tables:
    description: The tables to judge, one path or glob pattern to a line.
  board:
    description: A spec such as 8x8, or a board file.
  command:
    description: A program to test instead, such as "./dp {rows} {cols}".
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
    # Inputs pass through the environment, so no shell ever reads them as code.
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        AUDIT_TABLES: ${{ inputs.tables }}
        AUDIT_BOARD: ${{ inputs.board }}
        AUDIT_COMMAND: ${{ inputs.command }}
        AUDIT_ARGS: ${{ inputs.args }}
      run: |
        root="$GITHUB_ACTION_PATH/../../.." venv="$RUNNER_TEMP/linefree"
        # That Python is kept off the job's PATH, so in a container it must be shown its library.
        if [ "$RUNNER_OS" = Linux ]; then
          export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$(dirname "$PYTHON")/../lib"
        fi
        "$PYTHON" -m venv "$venv"
        python="$venv/bin/python"
        [ "$RUNNER_OS" != Windows ] || python="$venv/Scripts/python"
        "$python" -m pip install -q -c "$root/requirements.lock" "$root"
        "$python" "$GITHUB_ACTION_PATH/audit.py"
