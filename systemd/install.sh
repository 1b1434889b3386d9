#!/bin/bash
# Installs, updates or removes Towerkeeper on Raspberry Pi OS. See docs/install.md.
set -Eeuo pipefail
umask 022

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
CHECKOUT=$(dirname "$HERE")
PYTHON=${PYTHON:-/usr/bin/python3}

# shellcheck source=systemd/lib/actions.sh
. "$HERE/lib/actions.sh"
# shellcheck source=systemd/lib/boot.sh
. "$HERE/lib/boot.sh"
# shellcheck source=systemd/lib/program.sh
. "$HERE/lib/program.sh"
# shellcheck source=systemd/lib/steps.sh
. "$HERE/lib/steps.sh"

usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [OPTION]...

Installs Towerkeeper from this checkout. Run again, it keeps games, settings,
calibration, and the extras and plug-ins chosen before.

Extras (--no-camera and so on turn one off):
  --keypad     a USB number pad; the service may then read every keyboard
  --camera     the camera die reader, as a service of its own
  --i2s        a MAX98357A amplifier on the header; USB sound needs no option
  --piper      Piper, for natural speech (64-bit systems)
  --rpi-gpio   RPi.GPIO, as a second pin back end (not on a Pi 5)

  --plugin PACKAGE  add a game: a folder, a wheel, or whatever else pip takes
  --no-plugin NAME  take one out, by its package's name

  --update     fetch the latest version with git first
  --uninstall  remove Towerkeeper, but keep games, settings and calibration
  --dry-run    show what would be done, and change nothing
  --root DIR   put the files under DIR, and leave the running system alone
END
}

ROOT='' DRY_RUN='' JOB=install_tower

read_options() {
    while (($#)); do
        case $1 in
            --keypad | --camera | --i2s | --piper | --rpi-gpio) EXTRAS[${1#--}]=yes ;;
            --no-keypad | --no-camera | --no-i2s | --no-piper | --no-rpi-gpio) EXTRAS[${1#--no-}]=no ;;
            --plugin | --no-plugin)
                [[ ${2:--} != -* ]] || refuse "$1 needs a package."
                if [[ $1 == --plugin ]]; then PLUGINS_IN+=("$2"); else PLUGINS_OUT+=("$2"); fi
                shift
                ;;
            --update) choose update_tower ;;
            --uninstall) choose uninstall_tower ;;
            --dry-run) DRY_RUN=yes ;;
            --root)
                [[ -d ${2:-} ]] || refuse "--root needs a folder that exists."
                ROOT=$(readlink -f "$2")
                ROOT=${ROOT%/}
                shift
                ;;
            -h | --help) usage && exit ;;
            *) refuse "there is no option $1. See --help." ;;
        esac
        shift
    done
}

choose() {
    [[ $JOB == install_tower ]] || refuse "give only one of --update and --uninstall."
    JOB=$1
}

install_tower() {
    recall_extras
    check_system
    check_plugins
    keep_others_out
    sync --file-system "$CHECKOUT" # it may have been fetched a moment ago
    step "Packages" install_packages
    step "The program" build_program
    step "A trial start" try_program
    step "The service user" install_user
    step "Settings" install_settings
    step "Boot configuration" install_boot_lines
    step "Services" install_services
    step "Switching over" switch_over
    say_what_is_next
}

keep_others_out() {
    exec 9<"$ROOT${BOOT%/*}"
    flock --nonblock 9 || refuse "another installer is running. Wait until it has finished."
}

# The installer itself may be among the things updated, so the new one takes over.
update_tower() {
    local option others=()
    [[ -e $CHECKOUT/.git ]] ||
        refuse "$CHECKOUT is no git checkout. Download the new version, and run its installer."
    step "Fetching" as_owner git -C "$CHECKOUT" -c core.fsync=all pull --ff-only
    for option in "${OPTIONS[@]}"; do
        [[ $option == --update ]] || others+=("$option")
    done
    exec "$HERE/install.sh" "${others[@]}"
}

uninstall_tower() {
    check_boot_markers
    step "Services" remove_services
    step "Boot configuration" remove_boot_lines
    step "The program" remove_program
    finish "Towerkeeper is removed. Games and calibration remain in $STATE, settings in ${SETTINGS%/*}."
}

OPTIONS=("$@")
read_options "$@"
[[ $EUID == 0 || $ROOT || $DRY_RUN ]] || refuse "this needs root. Run: sudo $0 $*"
"$JOB"
