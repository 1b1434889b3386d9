#!/bin/bash
# root.sh FOLDER: makes Debian's arm64 root there, and unpacks a kernel beside it. It is the slow
# part of the stand-in base. Run it through tools/card/arm.sh.
set -euo pipefail
# shellcheck source=tools/virtual_tower/guest/common.sh
. "$(dirname "$0")/../../virtual_tower/guest/common.sh"
ROOT=$1/root PARTS=$1/parts

bootstrap "$ROOT" "$SYSTEM,kbd,ca-certificates,openssh-server" \
    --mode=root --skip=check/qemu --architectures=arm64 "$(download arm64 busybox-static)"
rm -rf "$PARTS"
for package in "$ROOT"/root/*.deb; do
    dpkg-deb --extract "$package" "$PARTS"
    rm "$package"
done
mv "$PARTS/usr/lib/modules" "$ROOT/usr/lib"
chroot "$ROOT" depmod "$(ls "$ROOT/usr/lib/modules")"
