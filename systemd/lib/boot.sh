# shellcheck shell=bash
# Our lines in the Pi's config.txt, kept between two markers.

BOOT=/boot/firmware/config.txt
FIRST_LINE='# Towerkeeper begins. The installer rewrites these lines.'
LAST_LINE='# Towerkeeper ends.'
MUST_REBOOT=''
REBOOT_MARK=/run/towerkeeper.reboot # for doctor, and gone with the reboot

await_reboot() {
    MUST_REBOOT=yes
    live touch "$REBOOT_MARK"
}

boot_lines() {
    echo "$FIRST_LINE"
    # SPI takes GPIO7 to GPIO11, where a tower may have its keys.
    if [[ $DRY_RUN ]] || settings leaves-spi; then cat "$HERE/boot.txt"; else grep -v spi= "$HERE/boot.txt"; fi
    if wanted i2s; then echo 'dtoverlay=max98357a,no-sdmode'; fi
    echo "$LAST_LINE"
}

# With one marker gone there is no telling our lines from the owner's.
check_boot_markers() {
    local markers
    markers=$(grep -soE '^# Towerkeeper (begins|ends)' "$ROOT$BOOT" | xargs) || true
    [[ -z $markers || $markers == '# Towerkeeper begins # Towerkeeper ends' ]] ||
        refuse "$ROOT$BOOT has a damaged Towerkeeper section. Delete what is left of it, and run this again."
}

# Prints config.txt with $1 in our section's place, or at the end. The lines that followed our
# section applied to every model, and still must once it is gone.
boot_with() {
    OURS=$1 awk '
        function put() { if (ENVIRON["OURS"] != "") print ENVIRON["OURS"]; done = 1 }
        /^# Towerkeeper begins/ { inside = 1; put() }
        !inside && owed && NF { print "[all]"; owed = 0 }
        !inside
        /^# Towerkeeper ends/ { inside = 0; owed = ENVIRON["OURS"] == "" }
        END { if (!done) put() }
    ' "$ROOT$BOOT"
}

warn_of_clashes() {
    local line
    while read -r line; do
        case $line in
            dtoverlay=gpio-shutdown*gpio_pin=*) ;;
            dtoverlay=gpio-shutdown*) warn "$BOOT: $line takes GPIO3, the display's clock. Remove that line." ;;
            dtoverlay=pwm* | dtoverlay=audremap*) warn "$BOOT: $line may take the servo's PWM. Remove that line." ;;
        esac
    done < <(boot_with '' | tr -d '\r')
}

install_boot_lines() {
    local text
    warn_of_clashes
    text=$(boot_with "$(boot_lines)")
    holds "$BOOT" "$text" || await_reboot
    edit "$BOOT" "$text"
}

remove_boot_lines() {
    local text
    [[ -f $ROOT$BOOT ]] || return 0
    text=$(boot_with '')
    edit "$BOOT" "$text"
}
