#!/bin/sh
# Root's whole part in a USB stick: mount.sh plugged DISK, pulled DISK, or eject.
# The tower finds the stick at $PLACE/mount, and asks for `eject` by making a file.
set -eu
PLACE=${PLACE:-/run/towerkeeper-stick}
REQUEST=${REQUEST:-/run/towerkeeper/eject}
SAFELY=nosuid,nodev,noexec,noatime,uid=towerkeeper,gid=towerkeeper,dmask=007,fmask=117
EFI=c12a7328-f81f-11d2-ba4b-00a0c93ec93b # a Mac puts such a partition first, and hides it

fact() {
    blkid --probe --output value --match-tag "$1" "$2" || true
}

plugged() {
    if [ -e "$PLACE/mounted" ]; then return; fi # one stick at a time
    if lsblk --noheadings --output MOUNTPOINT "/dev/$1" | grep -q .; then return; fi # the system's disk
    rm -f "$PLACE/unreadable" "$REQUEST"
    for part in $(lsblk --list --noheadings --output PATH --sort SIZE "/dev/$1" | tac); do
        [ "$(fact PART_ENTRY_TYPE "$part")" != $EFI ] || continue
        kind=$(fact TYPE "$part")
        case $kind in
            vfat) names=utf8 ;;
            exfat) names=iocharset=utf8 ;;
            *) continue ;;
        esac
        echo "$1" >"$PLACE/mounted"
        # It falls back to read-only by itself, for a stick that is write-protected.
        if mount --internal-only -t "$kind" -o "$SAFELY,$names" "$part" "$PLACE/mount"; then return; fi
    done
    rm -f "$PLACE/mounted"
    echo "$1" >"$PLACE/unreadable"
}

pulled() {
    if grep -sqx "$1" "$PLACE/unreadable"; then rm "$PLACE/unreadable"; fi
    if grep -sqx "$1" "$PLACE/mounted"; then unmount; fi
}

eject() {
    rm -rf "$REQUEST"
    [ -e "$PLACE/mounted" ] || return 0
    sync --file-system "$PLACE/mount" || true
    unmount
}

# Lazily, since the tower may be in the middle of a file.
unmount() {
    rm "$PLACE/mounted"
    umount --lazy --no-canonicalize "$PLACE/mount"
}

# A stick that has just been pulled may fail any look at its folder.
mkdir -p "$PLACE/mount" 2>/dev/null || true
exec 9<"$PLACE"
flock 9
case $1 in plugged | pulled | eject) "$@" ;; *) exit 2 ;; esac
