#!/bin/bash
# build.sh BASE [IMAGE]: turns Raspberry Pi OS Lite into a Towerkeeper card. See docs/card.md.
#
# It works on a copy, in three parts: `main` checks and grows it, `mounted` holds its root in a
# mount namespace, which no mount outlives, and `inside` runs the installer.
set -Eeuo pipefail
umask 022
export LC_ALL=C.UTF-8 PATH=$PATH:/usr/sbin:/sbin MTOOLS_SKIP_CHECK=1

SELF=$(readlink -f "${BASH_SOURCE[0]}")
CHECKOUT=${SELF%/tools/card/build.sh}
WANTED='Raspberry Pi OS Lite (64-bit), Bookworm or Trixie'
ROOM=$((600 << 20)) # for the installer. The first power fills the rest of the card.

refuse() {
    echo "make card: $*" >&2
    exit 2
}

main() {
    BASE=${1:-}
    [[ $BASE ]] || refuse "name the base: make card BASE=FILE, an image of $WANTED."
    [[ -f $BASE && -r $BASE ]] || refuse "$BASE: there is no such file to read."
    VERSION=$(sed -n 's/^__version__ = "\(.*\)"/\1/p' "$CHECKOUT/firmware/__init__.py")
    local image=${2:-$CHECKOUT/dist/towerkeeper-$VERSION.img.xz} as_root=()
    [[ ! $image -ef $BASE ]] || refuse "$BASE would be overwritten. Give the image another name."
    check_programs sfdisk:fdisk debugfs:e2fsprogs mcopy:mtools xz:xz-utils
    mkdir -p "$(dirname "$image")"
    WORK=$(readlink -f "$(mktemp -d "$(dirname "$image")/.card-XXXXXX")")
    trap 'rm -rf --one-file-system "$WORK"' EXIT

    echo "== Unpacking $BASE"
    unpack || refuse "$BASE cannot be unpacked. Is the download whole, and is there room?"
    check_base
    check_programs arch-test:arch-test
    [[ $(uname -m) == aarch64 || -e /usr/lib/binfmt.d/qemu-aarch64.conf ]] ||
        refuse "first run: sudo apt install qemu-user-static"
    grow
    printf 'Towerkeeper %s (%s)\nbuilt on %s\n' "$VERSION" \
        "$(git -C "$CHECKOUT" describe --always --dirty 2>/dev/null)" "${BASE##*/}" >"$WORK/card.txt"
    ((EUID == 0)) || as_root=(sudo "--preserve-env=PIP_CERT,PIP_INDEX_URL,http_proxy,https_proxy")
    "${as_root[@]}" unshare --mount "$SELF" --mounted "$WORK" ||
        { echo "make card: the build has failed, for the cause shown above. No image was made." >&2 && exit 1; }
    pack "$image"
}

# check_programs PROGRAM:PACKAGE...
check_programs() {
    local each missing=()
    for each; do
        command -v "${each%:*}" >/dev/null || missing+=("${each#*:}")
    done
    ((${#missing[@]} == 0)) || refuse "first run: sudo apt install ${missing[*]}"
}

# By what it holds, whatever it is called.
unpack() {
    case $(od -An -N4 -tx1 "$BASE" | tr -d ' ') in
        fd377a58) xz --decompress --stdout --threads=0 <"$BASE" ;;
        1f8b*) gzip --decompress <"$BASE" ;;
        504b0304) unzip -p "$BASE" '*.img' ;;
        *) cat <"$BASE" ;;
    esac | dd of="$WORK/card.img" bs=1M iflag=fullblock conv=sparse status=none
}

# Sets where the two partitions begin, in bytes, and where the second ends.
read_partitions() {
    local table pattern='^ *([0-9]+) +[0-9]+ +[bce] +([0-9]+) +([0-9]+) +83 *$'
    table=$(sfdisk --list --quiet --output start,sectors,id "$WORK/card.img" 2>/dev/null | tail -n+2 | tr '\n' ' ')
    [[ $table =~ $pattern ]] || return 1
    BOOT_AT=$((BASH_REMATCH[1] * 512)) ROOT_AT=$((BASH_REMATCH[2] * 512))
    END=$((ROOT_AT + BASH_REMATCH[3] * 512))
}

# These two read the image with no mount, so a wrong one is refused before root is asked for.
in_root() {
    (cd "$WORK" && debugfs -R "$1" "card.img?offset=$ROOT_AT" 2>/dev/null)
}

on_boot() {
    (cd "$WORK" && "$1" -i "card.img@@$BOOT_AT" "${@:2}")
}

wrong_base() {
    refuse "$BASE $1. It must be $WANTED, as downloaded."
}

check_base() {
    local packages system
    read_partitions || wrong_base "is no image of a Raspberry Pi's card"
    (($(stat -c %s "$WORK/card.img") >= END)) || wrong_base "is cut short"
    system=$(in_root 'cat /usr/lib/os-release' | sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p')
    [[ $(in_root 'cat /etc/rpi-issue') ]] || wrong_base "holds ${system:-an unknown system}"
    on_boot mtype ::config.txt &>/dev/null || wrong_base "has no config.txt"
    [[ $system =~ bookworm|trixie ]] || wrong_base "holds $system"
    packages=$(in_root 'cat /var/lib/dpkg/status' | sed -n 's/^\(Package\|Architecture\): //p' | paste - -)
    grep -qP '^dpkg\tarm64' <<<"$packages" || wrong_base "is the 32-bit system"
    ! grep -qP '^lightdm\t' <<<"$packages" || wrong_base "is the system with a desktop"
    [[ -z $(in_root 'stat /etc/towerkeeper') ]] || wrong_base "holds Towerkeeper already"
    # Somebody's secrets would be handed to everybody who flashes the card.
    [[ ! $(in_root 'cat /etc/shadow') =~ :!*\$ ]] || wrong_base "has a password set"
    [[ ! $(in_root 'cat /etc/machine-id') =~ [0-9a-f]{32} ]] || wrong_base "has been booted"
    ! on_boot mdir -b :: | grep -qiE '/(ssh|userconf|firstrun|custom|wpa_supplicant)(\.\w+)?$' ||
        wrong_base "has been given a user, SSH or Wi-Fi"
}

# The disk's id stays, since fstab and cmdline.txt name the partitions by it.
grow() {
    truncate --size=$((END + ROOM)) "$WORK/card.img"
    echo ,+ | sfdisk --quiet --no-reread --no-tell-kernel -N 2 "$WORK/card.img"
}

# As root, in a mount namespace.
mounted() {
    WORK=$1
    read_partitions
    local loop root=$WORK/root
    mkdir "$root"
    loop=$(losetup --find --show --offset "$ROOT_AT" "$WORK/card.img")
    # Held open, and then detached: the kernel lets it go as soon as this process has ended.
    exec 8<"$loop"
    losetup --detach "$loop"
    e2fsck -fp "$loop" >/dev/null || (($? == 1))
    resize2fs "$loop" &>/dev/null
    mount "$loop" "$root"

    # The boot partition is copied out and back, which takes no FAT driver.
    mount -t tmpfs boot "$root/boot/firmware"
    on_boot mcopy -sm '::*' "$root/boot/firmware"
    touch "$root/boot/firmware/.copied"
    mount -t tmpfs run "$root/run"
    mount -t tmpfs tmp "$root/tmp"
    mount --bind /dev "$root/dev"
    mkdir "$root/tmp/checkout"
    cp -r "$CHECKOUT"/{pyproject.toml,README.md,LICENSE,core,drivers,firmware,hw,systemd} "$WORK/card.txt" \
        "$root/tmp/checkout"
    lend_network "$root"
    "$CHECKOUT/tools/card/arm.sh" unshare --root="$root" --mount-proc /usr/bin/env --ignore-environment \
        PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/tmp LC_ALL=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        "${NETWORK[@]}" /bin/bash -Eeuo pipefail -c "$(declare -f inside); inside"
    find "$root/boot/firmware" -type f -newer "$root/boot/firmware/.copied" -printf '%P\n' | while read -r file; do
        on_boot mcopy -o "$root/boot/firmware/$file" "::$file"
    done
    fstrim "$root" || true # what was deleted would swell the download
    umount --recursive "$root"
    e2fsck -fn "$loop" >/dev/null
}

# The builder's name servers, proxy and certificates serve for the build, and stay off the card.
lend_network() {
    local name resolver
    NETWORK=()
    resolver=$(readlink "$1/etc/resolv.conf" || echo /etc/resolv.conf)
    resolver=$1$(cd /etc && realpath --canonicalize-missing --no-symlinks "$resolver")
    [[ -e $resolver ]] || install -Dm644 /dev/null "$resolver"
    mount --bind --read-only /etc/resolv.conf "$resolver"
    for name in PIP_INDEX_URL http_proxy https_proxy; do
        if [[ ${!name:-} ]]; then NETWORK+=("$name=${!name}"); fi
    done
    if [[ ${PIP_CERT:-} ]]; then
        cp "$PIP_CERT" "$1/tmp/certificates"
        NETWORK+=(PIP_CERT=/tmp/certificates)
    fi
}

# In the card's own system.
inside() {
    local units=/etc/systemd/system
    cd /tmp/checkout/systemd
    # Until Set up has found more, the tower is a number pad and a speaker.
    install -Dm644 ../card.txt /etc/towerkeeper/card.txt
    sed 's/^fitted = true /fitted = false/; s/^device = ""    /device = "auto"/' config.toml >/etc/towerkeeper/config.toml
    ./install.sh --keypad

    install -Dm644 card/tower.conf $units/towerkeeper.service.d/card.conf
    install -Dm644 card/getty.conf $units/getty@.service.d/towerkeeper.conf
    install -Dm644 card/userconfig.conf $units/userconfig.service.d/towerkeeper.conf
    install -Dm644 card/ssh.preset /etc/systemd/system-preset/10-towerkeeper.preset
    ln -sf /dev/null $units/systemd-firstboot.service # it may ask for root's password
    rm -f $units/*.wants/ssh.{service,socket} /etc/ssh/ssh_host_* /var/lib/systemd/random-seed
    echo uninitialized >/etc/machine-id
    [[ -L /var/lib/dbus/machine-id ]] || rm -f /var/lib/dbus/machine-id
    apt-get clean
    find /var/lib/apt/lists -type f -delete
}

# An image is whole or absent, and its checksum is never an older one's.
pack() {
    local made=$WORK/card.img
    echo "== Writing $1"
    if [[ $1 == *.xz ]]; then xz --threads=0 "$made" && made+=.xz; fi
    rm -f "$1.sha256"
    mv "$made" "$1"
    (cd "$(dirname "$1")" && sha256sum -- "${1##*/}") >"$1.sha256"
    echo "Flash $1 with Raspberry Pi Imager. Its checksum is in $1.sha256."
}

if [[ ${1:-} == --mounted ]]; then mounted "$2"; else main "$@"; fi
