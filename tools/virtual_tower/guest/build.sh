#!/bin/bash
# build.sh FOLDER: makes a kernel, an initramfs and a fresh card there. It needs root, and finds
# lgpio's source in FOLDER/lgpio.
set -euo pipefail
HERE=$(dirname "$(readlink -f "$0")")
OUT=$(readlink -f "$1")
WORKSHOP=$OUT/workshop CARD=$OUT/card
# shellcheck source=tools/virtual_tower/guest/common.sh
. "$HERE/common.sh"

# What the guest's apt offers to the installer.
OFFERED=(python3-cbor2 python3-evdev python3-smbus2 python3-serial libttspico-utils i2c-tools)

# A second root does the compiling, so that the card has no compiler, as on a Pi.
compile() {
    bootstrap "$WORKSHOP" linux-headers-amd64,make,gcc,swig,python3-dev,python3-setuptools,busybox-static,kmod,xz-utils \
        "$(download amd64)"
    dpkg-deb --extract "$WORKSHOP"/root/linux-image-*.deb "$WORKSHOP"
    KERNEL=$(ls "$WORKSHOP/usr/lib/modules")
    cp "$HERE/board.c" "$WORKSHOP/root"
    tar -xf "$OUT"/lgpio/*.tar.gz -C "$WORKSHOP/root"
    chroot "$WORKSHOP" sh -ec "depmod $KERNEL; cd /root; echo obj-m=board.o >Kbuild
        make -s -C /usr/lib/modules/$KERNEL/build M=/root
        cd lgpio-*/; PYPI=1 python3 setup.py build_ext --inplace >log 2>&1 || { cat log; exit 1; }"
    cp "$WORKSHOP/boot/vmlinuz-$KERNEL" "$OUT/vmlinuz"
    make_initramfs "$WORKSHOP" 'crc32c_generic virtio_blk ext4' "$WORKSHOP"/{usr/bin/busybox,root/board.ko} "$HERE/init" \
        >"$OUT/initrd"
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
    bootstrap "$CARD" "$SYSTEM,git,dosfstools,python3-opencv" \
        --customize-hook="chroot \"\$1\" apt-get -qq install --download-only --no-install-recommends ${OFFERED[*]}" \
        --setup-hook="mkdir -p \"\$1/srv/apt\"" \
        --customize-hook="mv \"\$1\"/var/cache/apt/archives/*.deb \"\$1/srv/apt\""
    package python3-lgpio "$WORKSHOP"/root/lgpio-*/{lgpio.py,_lgpio*.so}
    package python3-picamera2
    (cd "$CARD/srv/apt" && dpkg-scanpackages . >Packages 2>/dev/null)
    mkdir -p "$CARD"/{usr/lib/modules,boot/firmware}
    mv "$WORKSHOP/usr/lib/modules/$KERNEL" "$CARD/usr/lib/modules"
    put_on_bench "$CARD" /dev/virtio-ports/agent
    chroot "$CARD" bash <"$HERE/settle.sh"
}

compile
fill_card
rm -f "$OUT/card.img"
mke2fs -q -t ext4 -m 0 -E lazy_itable_init=0 -d "$CARD" "$OUT/card.img" 3G
rm -rf --one-file-system "$WORKSHOP" "$CARD"
chown -R --reference="$OUT" "$OUT"
