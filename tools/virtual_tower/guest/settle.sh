#!/bin/bash
# Runs in the card's root: what Raspberry Pi Imager would set, and mirrors in place of a network.
set -euo pipefail

useradd --create-home --shell /bin/bash --groups sudo,dialout,audio,video pi
chmod 700 /home/pi
echo 'pi ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/pi
systemd-machine-id-setup
cat >/etc/fstab <<'END'
/dev/vda / ext4 defaults,noatime 0 1
/dev/vdb /boot/firmware vfat defaults 0 2
END

rm -f /etc/apt/sources.list.d/*
echo 'deb [trusted=yes] file:/srv/apt ./' >/etc/apt/sources.list
printf '%s\n' '[global]' 'no-index = true' 'find-links = /srv/wheels' >/etc/pip.conf

# Somebody is logged in, whom Switch off must not wait for.
mkdir /etc/systemd/system/serial-getty@ttyS0.service.d
cat >/etc/systemd/system/serial-getty@ttyS0.service.d/login.conf <<'END'
[Service]
ExecStart=
ExecStart=-/sbin/agetty --autologin pi --noclear %I
END
