# shellcheck shell=bash
# What is installed, and where.

STATE=/var/lib/towerkeeper
SETTINGS=/etc/towerkeeper/config.toml
EXAMPLE=/etc/towerkeeper/example.toml
CHOSEN_EXTRAS=/etc/towerkeeper/extras
UNITS=/etc/systemd/system
DICE_PORT=/run/towerkeeper-camera/dice

# From apt comes whatever pip would have to compile on some Pi.
PACKAGES=(python3-venv python3-pip python3-lgpio python3-pil python3-cbor2 python3-smbus2
    python3-serial espeak-ng alsa-utils i2c-tools polkitd)
PICO=libttspico-utils # the better voice, which some systems lack

# For the keys and the servo, the display, a serial die reader, and the speaker.
SERVICE_GROUPS=(gpio i2c dialout audio)

declare -A SYSTEM_FILES=(
    [udev.rules]=/etc/udev/rules.d/70-towerkeeper.rules
    [polkit.rules]=/etc/polkit-1/rules.d/50-towerkeeper.rules
    [modules.conf]=/etc/modules-load.d/towerkeeper.conf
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
    for extra in camera i2s piper rpi-gpio; do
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
    run systemd-sysusers ${ROOT:+"--root=$ROOT"} --inline "${lines[@]}"
    run install -d -m 2770 "$ROOT$STATE"
    live chown towerkeeper:towerkeeper "$STATE"
}

install_settings() {
    [[ -e $ROOT$SETTINGS ]] || copy config.toml "$SETTINGS"
    copy config.toml "$EXAMPLE"
    case ${EXTRAS[camera]:-} in
        yes) swap_reader '' "$DICE_PORT" ;;
        no) swap_reader "$DICE_PORT" '' ;;
    esac
    write "$CHOSEN_EXTRAS" "$(chosen_extras)"
}

# swap_reader OLD NEW. Any other port is the owner's choice, and stays.
swap_reader() {
    local text
    if [[ ! -e $ROOT$SETTINGS ]]; then # only in a dry run
        echo "  set [reader] port to \"$2\""
    elif text=$("$PYTHON" "$HERE/lib/swap_reader.py" "$1" "$2" <"$ROOT$SETTINGS"); then
        edit "$SETTINGS" "$text"
    elif wanted camera; then
        warn "$SETTINGS is left as it is. For the camera, set port = \"$2\" under [reader]."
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
    live udevadm control --reload && live udevadm trigger --subsystem-match={gpio,i2c-dev,pwm,tty}
}

switch_over() {
    run sync --file-system "$ROOT/etc"
    swap_programs
    # shellcheck disable=SC2046
    run systemctl ${ROOT:+"--root=$ROOT"} --quiet enable $(chosen_units)
    run sync --file-system "$ROOT/etc"
    restart_services || go_back
    remove_old_program
}

# It fails unless the tower comes up, and is still the same process a few seconds later.
restart_services() {
    [[ $ROOT || $DRY_RUN || -d /run/systemd/system ]] || return 0 # an image that is being prepared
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
    if [[ -e $ROOT$SPARE || -L $ROOT$SPARE ]]; then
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
    run rm -f "${SYSTEM_FILES[@]/#/"$ROOT"}"
}

say_what_is_next() {
    local next=()
    if [[ $MUST_REBOOT || -e $ROOT$REBOOT_MARK ]]; then next+=("Restart the Pi, for the display and the servo: sudo reboot"); fi
    finish "Towerkeeper is installed. Its settings are in $SETTINGS." "${next[@]}" \
        "To check every part: sudo towerkeeper doctor"
}
