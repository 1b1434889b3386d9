# shellcheck shell=bash
# The program. A new version is built beside the one in use, and takes its place in one step, so
# that whenever the power goes, one of them is whole.

PROGRAM=/opt/towerkeeper # a link to the venv in use; in 1.0.0, the venv itself
VERSIONS=/opt/towerkeeper.d
SPARE=$VERSIONS/spare # what PROGRAM is swapped with
COMMAND=/usr/local/bin/towerkeeper

# Always from nothing, since pip would take files that a power cut has emptied for installed.
build_program() {
    if [[ $ROOT$PROGRAM -ef $ROOT$VERSIONS/a ]]; then NEW=$ROOT$VERSIONS/b; else NEW=$ROOT$VERSIONS/a; fi
    run rm -rf "$NEW" "$ROOT$SPARE"
    # pip builds in the source folder, where it would leave root's files and pick up stale ones.
    SOURCE=$(mktemp -d)
    trap 'rm -rf "$SOURCE"' EXIT
    run cp -r "$CHECKOUT"/{pyproject.toml,README.md,LICENSE,core,drivers,firmware,hw} "$SOURCE"
    run "$PYTHON" -m venv --system-site-packages "$NEW" --without-pip
    # apt's pip serves where there is one, which saves a Zero from compiling another.
    [[ $DRY_RUN ]] || "$NEW/bin/python" -Ic 'import pip' 2>/dev/null || run "$NEW/bin/python" -m ensurepip
    # shellcheck disable=SC2046
    run "$NEW/bin/python" -m pip install --quiet --no-cache-dir "$SOURCE$(python_extras)" $(apts_numpy)
    run ln -s "${NEW#"$ROOT${PROGRAM%/*}/"}" "$ROOT$SPARE"
    run sync --file-system "$NEW"
}

# The extras lgpio and camera are apt's, seen through the system's site packages.
python_extras() {
    chosen_extras | sed -n '/piper\|rpi-gpio/p' | paste -sd, | sed 's/..*/[&]/'
}

# Piper would bring a newer numpy, which hides the one that apt's OpenCV was built for.
apts_numpy() {
    wanted camera || return 0
    "$PYTHON" -Ic 'import importlib.metadata as m; print("numpy==" + m.version("numpy"))' 2>/dev/null || true
}

try_program() {
    run "$NEW/bin/python" -I "$HERE/lib/trial.py" "$NEW/bin/towerkeeper" "$ROOT$STATE"
    if wanted camera; then live "$NEW/bin/python" -Ic 'import cv2'; fi
}

# A second call goes back.
swap_programs() {
    run "$PYTHON" -I "$HERE/lib/exchange.py" "$ROOT$SPARE" "$ROOT$PROGRAM"
    run mkdir -p "$ROOT${COMMAND%/*}"
    # Relative, so that it holds under any root.
    [[ -L $ROOT$COMMAND ]] || run ln -sfn "../../..$PROGRAM/bin/towerkeeper" "$ROOT$COMMAND"
    run sync --file-system "$ROOT${PROGRAM%/*}"
}

remove_old_program() {
    run find "$ROOT$VERSIONS" -mindepth 1 -maxdepth 1 ! -name "${NEW##*/}" -exec rm -rf {} +
}

remove_program() {
    run rm -rf "$ROOT$COMMAND" "$ROOT$PROGRAM" "$ROOT$VERSIONS" "$ROOT$CHOSEN_EXTRAS" "$ROOT$EXAMPLE"
}
