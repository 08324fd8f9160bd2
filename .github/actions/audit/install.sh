# Installs linefree for $PYTHON, and reports how to start it and where it keeps its kernels.
set -euo pipefail
root="$GITHUB_ACTION_PATH/../../.."
venv="$RUNNER_TEMP/linefree"
python="$venv/bin/python"
libraries="$(dirname "$PYTHON")/../lib"

LD_LIBRARY_PATH="$libraries" "$PYTHON" -m venv "$venv"
if [ "$RUNNER_OS" = Windows ]; then
  python="$venv/Scripts/python"
elif [ "$RUNNER_OS" = Linux ]; then
  # In a container this Python must be shown its library. A launcher shows it to nothing else.
  printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' "$libraries" "$python" >"$venv/launch"
  python="$venv/launch"
  chmod +x "$python"
fi
"$python" -m pip install -q -c "$root/requirements.lock" "$root"

echo "python=$python" >>"$GITHUB_OUTPUT"
"$python" -P - >>"$GITHUB_OUTPUT" <<'END'
from linefree.solvers.runtime.compiling import Locator, kernel_folder

print(f"version={Locator.version}")
print(f"kernels={kernel_folder(Locator.version)}")
END
