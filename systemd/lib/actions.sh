# shellcheck shell=bash
# Every change goes through these, which is what makes --dry-run and --root safe.

refuse() {
    echo "install.sh: $*" >&2
    exit 2
}

warn() {
    echo "Warning: $*" >&2
}

# step TITLE COMMAND...
step() {
    STEP=$1
    echo "== $STEP"
    trap 'stopped' ERR
    "${@:2}"
}

stopped() {
    ((BASH_SUBSHELL)) || echo "install.sh: stopped at \"$STEP\"." \
        "Mend the cause shown above, and run it again. No game is lost." >&2
    exit 1
}

finish() {
    run sync --file-system "$ROOT/etc" # the plug may be pulled at any moment
    echo
    if [[ $DRY_RUN ]]; then echo "That was a dry run: nothing has changed."; else printf '%s\n' "$@"; fi
}

# A command that changes files under the root.
run() {
    echo "  $*"
    [[ $DRY_RUN ]] || "$@"
}

# A command that acts on the running system.
live() {
    if [[ $ROOT ]]; then echo "  (skipped) $*"; else run "$@"; fi
}

# Root must leave no files of its own in somebody's checkout.
as_owner() {
    if ((EUID)); then run "$@"; else run runuser -u "$(stat -c %U "$CHECKOUT")" -- "$@"; fi
}

declare -A BEFORE=() # what each file that this run has rewritten used to hold

# write PATH TEXT: whole or not at all, whenever the power goes.
write() {
    local file=$ROOT$1
    holds "$1" "$2" && return
    echo "  write $file"
    [[ $DRY_RUN ]] && return
    if [[ -f $file ]]; then BEFORE[$1]=$(<"$file"); fi
    mkdir -p "${file%/*}"
    printf '%s\n' "$2" >"$file.new"
    sync "$file.new"
    mv "$file.new" "$file"
    sync "$file" "${file%/*}" # on FAT, the folder's sync alone leaves the file empty
}

unwrite() {
    local path
    for path in "${!BEFORE[@]}"; do write "$path" "${BEFORE[$path]}"; done
}

# copy NAME PATH: one of the files beside the installer.
copy() {
    local text
    text=$(cat "$HERE/$1")
    write "$2" "$text"
}

holds() {
    [[ -f $ROOT$1 && $(<"$ROOT$1") == "$2" ]]
}

# edit PATH TEXT: the same for a file of the owner's, backed up first under a name not yet taken.
edit() {
    local count=1
    holds "$1" "$2" && return
    while [[ -e $ROOT$1.backup-$count ]]; do ((count++)); done
    run cp "$ROOT$1" "$ROOT$1.backup-$count"
    run sync "$ROOT$1.backup-$count" "$ROOT${1%/*}"
    write "$1" "$2"
}
