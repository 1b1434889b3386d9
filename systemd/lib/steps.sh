# shellcheck shell=bash
# What is installed, and where.

STATE=/var/lib/towerkeeper
SPARE_STATE=$STATE.spare # as it was before an update, or as a failed one has left it
SETTINGS=/etc/towerkeeper/config.toml
EXAMPLE=/etc/towerkeeper/example.toml
CHOSEN_EXTRAS=/etc/towerkeeper/extras
UNITS=/etc/systemd/system
DICE_PORT=/run/towerkeeper-camera/dice

# From apt comes whatever pip would have to compile on some Pi.
PACKAGES=(python3-venv python3-pip python3-pil python3-cbor2 python3-smbus2 python3-serial
    espeak-ng alsa-utils i2c-tools polkitd)
PICO=libttspico-utils # the better voice, which some systems lack

# For the keys and the servo, the display, a serial die reader, and the speaker.
SERVICE_GROUPS=(gpio i2c spi dialout audio)

declare -A SYSTEM_FILES=(
    [udev.rules]=/etc/udev/rules.d/70-towerkeeper.rules
    [polkit.rules]=/etc/polkit-1/rules.d/50-towerkeeper.rules
    [modules.conf]=/etc/modules-load.d/towerkeeper.conf
    [stick/mount.sh]=/usr/local/lib/towerkeeper-stick.sh
    [stick/towerkeeper-stick@.service]=$UNITS/towerkeeper-stick@.service
    [stick/towerkeeper-eject.path]=$UNITS/towerkeeper-eject.path
    [stick/towerkeeper-eject.service]=$UNITS/towerkeeper-eject.service
)

declare -A EXTRAS=() # yes or no, by name

wanted() {
    [[ ${EXTRAS[$1]:-} == yes ]]
}

recall_extras() {
    local extra
    [[ -f $ROOT$CHOSEN_EXTRAS ]] || return 0
    for extra in $(<"$ROOT$CHOSEN_EXTRAS"); do
        EXTRAS[$extra]=${EXTRAS[$extra]:-yes}
    done
}

chosen_extras() {
    local extra
    for extra in camera i2s keypad piper rpi-gpio; do
        if wanted "$extra"; then echo "$extra"; fi
    done
}

check_system() {
    [[ -f $ROOT$BOOT ]] ||
        refuse "$ROOT$BOOT is missing. This needs Raspberry Pi OS, Bookworm or Trixie." \
            "On a desktop, see README.md for the simulator."
    check_boot_markers
    [[ -s $ROOT$BOOT || ! -s $ROOT$BOOT.backup-1 ]] ||
        refuse "$ROOT$BOOT is empty, as after a power cut. Copy its latest backup over it, and run this again."
    grep -sqE '^VERSION_CODENAME="?(bookworm|trixie)' "$ROOT/etc/os-release" ||
        warn "this installer was written for Bookworm and Trixie, and this system is neither."
}

install_packages() {
    if wanted keypad; then PACKAGES+=(python3-evdev); fi
    if wanted camera; then PACKAGES+=(python3-opencv python3-picamera2); fi
    if wanted rpi-gpio; then PACKAGES+=(python3-dev gcc); fi
    # After a power cut apt refuses to go on without this. What still fails here, apt mends.
    live dpkg --configure --pending || true
    live apt-get update
    if [[ $ROOT || $DRY_RUN ]] || apt-cache show "$PICO" 2>/dev/null | grep '^Version:' >/dev/null; then
        PACKAGES+=("$PICO")
    else
        warn "apt has no $PICO here, so espeak-ng will speak. See docs/voice.md for clearer voices."
    fi
    live apt-get install --yes --fix-broken --no-install-recommends -o DPkg::Lock::Timeout=300 "${PACKAGES[@]}"
}

# The person who installs gets the service's groups, to run `games` and `doctor` without sudo.
install_user() {
    local group user users=(towerkeeper) lines=("u towerkeeper - Towerkeeper $STATE")
    if wanted camera; then SERVICE_GROUPS+=(video); fi
    if [[ ${SUDO_USER:-root} != root ]]; then
        users+=("$SUDO_USER")
        lines+=("m $SUDO_USER towerkeeper")
    fi
    for user in "${users[@]}"; do
        for group in "${SERVICE_GROUPS[@]}"; do lines+=("m $user $group"); done
    done
    # Whoever is in this group reads all that is typed, passwords too.
    if wanted keypad; then
        lines+=("m towerkeeper input")
    elif grep -sqE '^input:.*[:,]towerkeeper(,|$)' "$ROOT/etc/group"; then
        live gpasswd --delete towerkeeper input
    fi
    run systemd-sysusers ${ROOT:+"--root=$ROOT"} --inline "${lines[@]}"
    run install -d -m 2770 "$ROOT$STATE"
    live chown towerkeeper:towerkeeper "$STATE"
}

install_settings() {
    [[ -e $ROOT$SETTINGS ]] || copy config.toml "$SETTINGS"
    copy config.toml "$EXAMPLE"
    set_for camera reader port "$DICE_PORT"
    set_for keypad keypad device auto
    write "$CHOSEN_EXTRAS" "$(chosen_extras)"
}

# In the new venv, so that the file is read as the tower reads it.
settings() {
    "$NEW/bin/python" -I "$HERE/lib/settings.py" "$ROOT$SETTINGS" "$@"
}

# set_for EXTRA SECTION KEY VALUE: the setting has that value with the extra, and is empty
# without. Any other value is the owner's choice, and stays.
set_for() {
    local text old='' new=$4
    [[ ${EXTRAS[$1]:-} ]] || return 0
    wanted "$1" || old=$4 new=''
    if [[ $DRY_RUN ]]; then
        echo "  set [$2] $3 to \"$new\""
    elif text=$(settings swap "$2" "$3" "$old" "$new"); then
        [[ -z $text ]] || edit "$SETTINGS" "$text"
    elif wanted "$1"; then
        warn "$SETTINGS is left as it is. For the $1, set $3 = \"$new\" under [$2]."
    fi
}

install_services() {
    local name
    for name in "${!SYSTEM_FILES[@]}"; do copy "$name" "${SYSTEM_FILES[$name]}"; done
    reload_udev || await_reboot
    wanted camera || remove_unit towerkeeper-camera.service
    for name in $(chosen_units); do
        copy hardening.conf "$UNITS/$name.d/hardening.conf"
        copy "$name" "$UNITS/$name"
    done
}

chosen_units() {
    if wanted camera; then echo towerkeeper-camera.service; fi
    echo towerkeeper.service
}

# It fails where udev is not running, as in an image that is being prepared.
reload_udev() {
    live udevadm control --reload && live udevadm trigger --subsystem-match={gpio,i2c-dev,spidev,pwm,tty}
}

switch_over() {
    copy_state
    run sync --file-system "$ROOT/etc" "$ROOT$STATE"
    swap_programs
    # shellcheck disable=SC2046
    run systemctl ${ROOT:+"--root=$ROOT"} --quiet enable $(chosen_units)
    run sync --file-system "$ROOT/etc"
    restart_services || go_back
    remember_plugins
    remove_old_program
    run rm -rf "$ROOT$SPARE_STATE"
}

# Not so in an image that is being prepared.
systemd_runs() {
    [[ $ROOT || $DRY_RUN || -d /run/systemd/system ]]
}

# The new version may change the store into one that the old version cannot open.
copy_state() {
    [[ -e $ROOT$PROGRAM ]] || return 0
    run rm -rf "$ROOT$SPARE_STATE"
    if systemd_runs; then live systemctl stop towerkeeper.service; fi
    run cp -aH "$ROOT$STATE" "$ROOT$SPARE_STATE" && return
    run rm -rf "$ROOT$SPARE_STATE"
    unwrite
    restart_services || true
    echo "install.sh: the games could not be copied, so the old version stays. Make room on the card." >&2
    exit 1
}

# It fails unless the tower comes up, and is still the same process a few seconds later.
restart_services() {
    systemd_runs || return 0
    # shellcheck disable=SC2046
    live systemctl daemon-reload && live systemctl restart $(chosen_units) && live stays_up
}

stays_up() {
    local process
    process=$(systemctl show --value --property=MainPID towerkeeper.service)
    sleep 5
    [[ $process != 0 && -d /proc/$process ]]
}

go_back() {
    local outcome="It is installed, but does not start. To see why, run: sudo towerkeeper doctor"
    journalctl --unit=towerkeeper.service --lines=15 --output=cat --no-pager >&2 || true
    if has_old_program; then
        live systemctl stop towerkeeper.service
        # The games first, and all in one step: whenever the power goes, the program can open them.
        exchange "$ROOT$SPARE_STATE" "$(readlink -f "$ROOT$STATE")"
        run sync --file-system "$ROOT$STATE"
        swap_programs
        unwrite
        outcome="The new version did not start, so the old one is back. No game is lost."
        restart_services || outcome+=" It does not start either. To see why, run: sudo towerkeeper doctor"
    fi
    echo "install.sh: $outcome" >&2
    exit 1
}

remove_unit() {
    [[ -e $ROOT$UNITS/$1 ]] || return 0
    live systemctl stop "$1"
    run systemctl ${ROOT:+"--root=$ROOT"} --quiet disable "$1"
    run rm -f "$ROOT$UNITS/$1" "$ROOT$UNITS/$1.d/hardening.conf"
    run find "$ROOT$UNITS" -name "$1.d" -empty -delete
    live systemctl daemon-reload
}

remove_services() {
    remove_unit towerkeeper-camera.service
    remove_unit towerkeeper.service
    if systemd_runs; then live systemctl stop 'towerkeeper-stick@*' 'towerkeeper-eject.*'; fi
    run rm -f "${SYSTEM_FILES[@]/#/"$ROOT"}"
}

say_what_is_next() {
    local next=()
    if [[ $MUST_REBOOT || -e $ROOT$REBOOT_MARK ]]; then next+=("Restart the Pi, for the display and the servo: sudo reboot"); fi
    finish "Towerkeeper is installed. Its settings are in $SETTINGS." "${next[@]}" \
        "To check every part: sudo towerkeeper doctor"
}
