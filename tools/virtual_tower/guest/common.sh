# shellcheck shell=bash
# What the virtual tower's guest and the virtual Pi's are both made with.
SHARED=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8 PATH=/usr/sbin:/usr/bin:/sbin:/bin

# What Raspberry Pi OS Lite comes with, as far as it matters here; and what would take an
# emulated core too long to unpack.
SYSTEM=systemd,systemd-sysv,udev,dbus,libpam-systemd,sudo,kmod,login,procps,e2fsprogs
SYSTEM+=,python3-venv,python3-pip,python3-pil,alsa-utils,polkitd,espeak-ng

# bootstrap ROOT PACKAGES OPTION...
bootstrap() {
    rm -rf --one-file-system "$1"
    mmdebstrap --quiet --variant=apt --components=main,non-free --include="$2" \
        --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' "${@:3}" trixie "$1"
    rm "$1/etc/dpkg/dpkg.cfg.d/99mmdebstrap" # the guest's dpkg must sync as a Pi's does
}

# download ARCHITECTURE PACKAGE...: an option that leaves those and the kernel in /root, not
# installed, since the kernel's package would spend a long time on an initramfs.
download() {
    local kernel="\\\$(apt-cache depends linux-image-$1 | grep -om1 linux-image-[0-9].*)"
    echo "--customize-hook=chroot \"\$1\" sh -c \"cd /root && apt-get -qq download ${*:2} $kernel\""
}

# make_initramfs ROOT 'MODULES' FILE...: prints one, with those of the root's modules and files.
make_initramfs() {
    local tree=$1/initramfs module count=9
    mkdir -p "$tree"/{dev,modules,root}
    cp "${@:3}" "$tree"
    # shellcheck disable=SC2086
    for module in $(chroot "$1" modprobe -S "$(ls "$1/usr/lib/modules")" --show-depends -a $2 |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }'); do
        count=$((count + 1))
        xzcat "$1$module" >"$tree/modules/$count.ko"
    done
    (cd "$tree" && find . | cpio --quiet -oH newc)
    rm -r "$tree"
}

# put_on_bench ROOT PORT: gives the host a shell on that port, and takes the hurry out of systemd.
put_on_bench() {
    echo tower >"$1/etc/hostname"
    echo '127.0.0.1 localhost tower' >"$1/etc/hosts"
    cp "$SHARED/agent.py" "$1/usr/local/sbin"
    cat >"$1/etc/systemd/system/agent.service" <<END
[Service]
ExecStartPre=-stty --file=$2 raw -echo clocal
ExecStart=/usr/bin/python3 -IS /usr/local/sbin/agent.py $2
Restart=always
[Install]
WantedBy=multi-user.target
END
    mkdir "$1/etc/systemd/system.conf.d"
    printf '%s\n' '[Manager]' DefaultDeviceTimeoutSec=600 DefaultTimeoutStartSec=600 \
        >"$1/etc/systemd/system.conf.d/patience.conf"
    chroot "$1" systemctl --quiet enable agent.service
    chroot "$1" systemctl --quiet mask apt-daily.timer apt-daily-upgrade.timer fstrim.timer e2scrub_all.timer
}
