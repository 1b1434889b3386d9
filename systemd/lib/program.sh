# shellcheck shell=bash
# The program. A new version is built beside the one in use, and takes its place in one step, so
# that whenever the power goes, one of them is whole.

PROGRAM=/opt/towerkeeper # a link to the venv in use; in 1.0.0, the venv itself
VERSIONS=/opt/towerkeeper.d
SPARE=$VERSIONS/spare # what PROGRAM is swapped with
COMMAND=/usr/local/bin/towerkeeper
# A wheel of each plug-in, so that an update needs nothing of where it came from.
PLUGINS=/etc/towerkeeper/plugins
PLUGINS_IN=() PLUGINS_OUT=()

# Always from nothing, since pip would take files that a power cut has emptied for installed.
build_program() {
    if [[ $ROOT$PROGRAM -ef $ROOT$VERSIONS/a ]]; then NEW=$ROOT$VERSIONS/b; else NEW=$ROOT$VERSIONS/a; fi
    run rm -rf "$NEW" "$ROOT$SPARE"
    # pip builds in the source folder, where it would leave root's files and pick up stale ones.
    SCRATCH=$(mktemp -d)
    trap 'rm -rf "$SCRATCH"' EXIT
    SOURCE=$SCRATCH/source WHEELS=$SCRATCH/plugins
    mkdir "$SOURCE" "$WHEELS"
    run cp -r "$CHECKOUT"/{pyproject.toml,README.md,LICENSE,core,drivers,firmware,hw} "$SOURCE"
    run "$PYTHON" -m venv --system-site-packages "$NEW" --without-pip
    # apt's pip serves where there is one, which saves a Zero from compiling another.
    [[ $DRY_RUN ]] || "$NEW/bin/python" -Ic 'import pip' 2>/dev/null || run "$NEW/bin/python" -m ensurepip
    gather_plugins
    local wheels
    mapfile -t wheels < <(wheels_of '*' "$WHEELS")
    # shellcheck disable=SC2046
    run "$NEW/bin/python" -m pip install --quiet --no-cache-dir "$SOURCE$(python_extras)" $(apts_numpy) "${wheels[@]}"
    run ln -s "${NEW#"$ROOT${PROGRAM%/*}/"}" "$ROOT$SPARE"
    run sync --file-system "$NEW"
}

# wheels_of NAME FOLDER
wheels_of() {
    [[ ! -d $2 ]] || find "$2" -iname "${1//[-.]/_}-*.whl"
}

check_plugins() {
    local name
    for name in "${PLUGINS_OUT[@]}"; do
        [[ $(wheels_of "$name" "$ROOT$PLUGINS") ]] || refuse "there is no plug-in $name in $PLUGINS."
    done
}

gather_plugins() {
    local package wheel
    wheels_of '*' "$ROOT$PLUGINS" | xargs -rd '\n' cp -t "$WHEELS"
    for package in "${PLUGINS_OUT[@]}"; do wheels_of "$package" "$WHEELS" | xargs -rd '\n' rm; done
    for package in "${PLUGINS_IN[@]}"; do
        rm -rf "$SCRATCH/folder" "$SCRATCH/built"
        if [[ -d $package ]]; then
            run cp -r "$package/." "$SCRATCH/folder"
            package=$SCRATCH/folder
        fi
        run "$NEW/bin/python" -m pip wheel --quiet --no-cache-dir --no-deps --wheel-dir "$SCRATCH/built" "$package"
        [[ $DRY_RUN ]] && continue
        wheel=$(ls "$SCRATCH/built")
        "$PYTHON" -m zipfile --extract "$SCRATCH/built/$wheel" "$SCRATCH/built"
        grep -sqF '[towerkeeper.games]' "$SCRATCH"/built/*.dist-info/entry_points.txt ||
            refuse "${wheel%%-*} brings no game: it has no entry point in towerkeeper.games."
        wheels_of "${wheel%%-*}" "$WHEELS" | xargs -rd '\n' rm
        mv "$SCRATCH/built/$wheel" "$WHEELS"
    done
}

# Only once they have started, so that a bad one is not tried again with every update.
remember_plugins() {
    ((${#PLUGINS_IN[@]} + ${#PLUGINS_OUT[@]})) || return 0
    run rm -rf "$ROOT$PLUGINS.new"
    run cp -r "$WHEELS" "$ROOT$PLUGINS.new"
    run sync --file-system "$ROOT/etc"
    exchange "$ROOT$PLUGINS.new" "$ROOT$PLUGINS"
    run rm -rf "$ROOT$PLUGINS.new"
}

# The extras keypad and camera are apt's, seen through the system's site packages.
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

exchange() {
    run "$PYTHON" -I "$HERE/lib/exchange.py" "$@"
}

has_old_program() {
    [[ -e $ROOT$SPARE || -L $ROOT$SPARE ]]
}

# A second call goes back.
swap_programs() {
    exchange "$ROOT$SPARE" "$ROOT$PROGRAM"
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
