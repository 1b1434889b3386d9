#!/bin/bash
# base.sh FOLDER: lays that folder's root out as Raspberry Pi OS Lite is, in base.img. Run it
# through tools/card/arm.sh.
set -euo pipefail
HERE=$(dirname "$(readlink -f "$0")")
# shellcheck source=tools/virtual_tower/guest/common.sh
. "$HERE/../../virtual_tower/guest/common.sh"
cd "$1"
ID=70e41234
BOOT_AT=8 ROOT_AT=520 # MiB

make_boot() {
    local tree=boot/bcm2837-rpi-3-b.dtb
    cp parts/boot/vmlinuz-* boot/kernel8.img
    make_initramfs copy 'bcm2835 bcm2835-dma mmc_block crc32c_generic ext4' parts/usr/bin/busybox "$HERE/init" \
        >boot/initramfs8
    find parts -name "${tree#*/}" -exec cp {} $tree \;
    # What the Pi's firmware would add; and the agent takes Bluetooth's serial port.
    fdtput -p -t x $tree /system linux,revision a02082
    fdtput -r $tree /soc/serial@7e201000/bluetooth
    echo "console=serial0,115200 console=tty1 root=PARTUUID=$ID-02 rootfstype=ext4 rootwait" >boot/cmdline.txt
    printf '%s\n' dtparam=audio=on arm_64bit=1 '[cm4]' otg_mode=1 '[all]' >boot/config.txt
}

make_root() {
    mkdir copy/boot/firmware
    echo 'Raspberry Pi reference: a stand-in, made of Debian' >copy/etc/rpi-issue
    printf '%s\n' "PARTUUID=$ID-01 /boot/firmware vfat defaults 0 2" \
        "PARTUUID=$ID-02 / ext4 defaults,noatime 0 1" >copy/etc/fstab
    echo 'nameserver 192.0.2.1' >copy/etc/resolv.conf
    mkdir -p copy/etc/systemd/journald.conf.d
    printf '%s\n' '[Journal]' Storage=volatile >copy/etc/systemd/journald.conf.d/volatile.conf
    install "$HERE/userconfig.sh" copy/usr/local/sbin
    cp "$HERE/userconfig.service" copy/usr/lib/systemd/system
    put_on_bench copy /dev/ttyAMA0
    chroot copy sh -ec 'useradd --create-home --groups sudo pi; echo gpio i2c spi | xargs -n1 groupadd --system
        systemctl --quiet disable ssh.service; systemctl --quiet enable userconfig.service'
    rm copy/etc/ssh/ssh_host_*
    echo uninitialized >copy/etc/machine-id
}

make_image() {
    local size=$(($(du -sm copy | cut -f1) * 6 / 5 + 200))
    truncate --size=$((ROOT_AT + size))M base.img
    printf '%s\n' "label-id: 0x$ID" "${BOOT_AT}MiB,512MiB,c" "${ROOT_AT}MiB,,83" | sfdisk --quiet --no-tell-kernel base.img
    mformat -i "base.img@@${BOOT_AT}M" -F -T $((512 << 11)) -v bootfs
    mcopy -i "base.img@@${BOOT_AT}M" boot/* ::
    mke2fs -qF -t ext4 -L rootfs -E offset=$((ROOT_AT << 20)) -d copy base.img "${size}M"
}

rm -rf --one-file-system copy boot base.img
cp -a root copy
mkdir boot
make_boot
make_root
make_image
rm -rf --one-file-system copy boot
chown --reference=. base.img
