#!/bin/bash
# build.sh FOLDER: makes a kernel, an initramfs and a fresh card there. It needs root, and finds
# lgpio's source in FOLDER/lgpio.
set -euo pipefail
HERE=$(dirname "$(readlink -f "$0")")
OUT=$(readlink -f "$1")
WORKSHOP=$OUT/workshop CARD=$OUT/card
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8 PATH=/usr/sbin:/usr/bin:/sbin:/bin

# What Raspberry Pi OS Lite comes with, as far as it matters here; and what would take an
# emulated core too long to unpack.
SYSTEM=systemd,systemd-sysv,udev,dbus,libpam-systemd,sudo,git,kmod,login,procps,e2fsprogs
SYSTEM+=,dosfstools,python3-venv,python3-pip,python3-pil,alsa-utils,polkitd,espeak-ng,python3-opencv
# What the guest's apt offers to the installer.
OFFERED=(python3-cbor2 python3-smbus2 python3-serial libttspico-utils i2c-tools)
BOOT_MODULES=(crc32c_generic virtio_blk ext4)

bootstrap() {
    rm -rf --one-file-system "$1"
    mmdebstrap --quiet --variant=apt --components=main,non-free --include="$2" \
        --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' "${@:3}" trixie "$1"
    rm "$1/etc/dpkg/dpkg.cfg.d/99mmdebstrap" # the guest's dpkg must sync as a Pi's does
}

# A second root does the compiling, so that the card has no compiler, as on a Pi.
compile() {
    # shellcheck disable=SC2016
    bootstrap "$WORKSHOP" \
        linux-headers-amd64,make,gcc,swig,python3-dev,python3-setuptools,busybox-static,cpio,kmod,xz-utils \
        --customize-hook='chroot "$1" sh -c "cd /root && apt-get -qq download \$(apt-cache depends linux-image-amd64 | grep -om1 linux-image-[0-9].*)"'
    dpkg-deb --extract "$WORKSHOP"/root/linux-image-*.deb "$WORKSHOP"
    KERNEL=$(ls "$WORKSHOP/usr/lib/modules")
    cp "$HERE/board.c" "$WORKSHOP/root"
    tar -xf "$OUT"/lgpio/*.tar.gz -C "$WORKSHOP/root"
    chroot "$WORKSHOP" sh -ec "depmod $KERNEL; cd /root; echo obj-m=board.o >Kbuild
        make -s -C /usr/lib/modules/$KERNEL/build M=/root
        cd lgpio-*/; PYPI=1 python3 setup.py build_ext --inplace >log 2>&1 || { cat log; exit 1; }"
    cp "$WORKSHOP/boot/vmlinuz-$KERNEL" "$OUT/vmlinuz"
}

make_initramfs() {
    local tree=$WORKSHOP/initramfs module count=9
    mkdir -p "$tree"/{dev,modules,root}
    cp "$WORKSHOP/usr/bin/busybox" "$WORKSHOP/root/board.ko" "$HERE/init" "$tree"
    for module in $(chroot "$WORKSHOP" modprobe -S "$KERNEL" --show-depends -a "${BOOT_MODULES[@]}" |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }'); do
        count=$((count + 1))
        chroot "$WORKSHOP" xzcat "$module" >"$tree/modules/$count.ko"
    done
    chroot "$WORKSHOP" sh -c 'cd /initramfs && find . | cpio --quiet -oH newc' >"$OUT/initrd"
}

# package NAME FILE...: stands in for one that only Raspberry Pi's own archive has.
package() {
    local tree=$WORKSHOP/$1 modules=usr/lib/python3/dist-packages
    mkdir -p "$tree/DEBIAN" "$tree/$modules"
    if (($# > 1)); then cp "${@:2}" "$tree/$modules"; fi
    printf '%s\n' "Package: $1" "Version: 1" "Architecture: amd64" "Maintainer: Towerkeeper" \
        "Description: a stand-in" >"$tree/DEBIAN/control"
    dpkg-deb --build "$tree" "$CARD/srv/apt" >/dev/null
}

fill_card() {
    bootstrap "$CARD" "$SYSTEM" \
        --customize-hook="chroot \"\$1\" apt-get -qq install --download-only --no-install-recommends ${OFFERED[*]}" \
        --setup-hook="mkdir -p \"\$1/srv/apt\"" \
        --customize-hook="mv \"\$1\"/var/cache/apt/archives/*.deb \"\$1/srv/apt\""
    package python3-lgpio "$WORKSHOP"/root/lgpio-*/{lgpio.py,_lgpio*.so}
    package python3-picamera2
    (cd "$CARD/srv/apt" && dpkg-scanpackages . >Packages 2>/dev/null)
    mkdir -p "$CARD"/{usr/lib/modules,boot/firmware}
    mv "$WORKSHOP/usr/lib/modules/$KERNEL" "$CARD/usr/lib/modules"
    cp "$HERE/agent.py" "$CARD/usr/local/sbin"
    chroot "$CARD" bash <"$HERE/settle.sh"
}

compile
make_initramfs
fill_card
rm -f "$OUT/card.img"
mke2fs -q -t ext4 -m 0 -E lazy_itable_init=0 -d "$CARD" "$OUT/card.img" 3G
rm -rf --one-file-system "$WORKSHOP" "$CARD"
chown -R --reference="$OUT" "$OUT"
