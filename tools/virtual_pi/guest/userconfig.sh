#!/bin/sh -e
# Like the real one, it takes a user from userconf.txt. With no such file, or a bad one, it turns
# to its own console, and makes an administrator of whatever is typed there.
if grep -sq '^[a-z].*:.' /boot/firmware/userconf.txt; then
    IFS=: read -r name password </boot/firmware/userconf.txt
    rm /boot/firmware/userconf.txt
else
    chvt 8
    read -r password
    name=typed
fi
useradd --groups sudo --password "$password" "$name"
systemctl --quiet disable userconfig.service
systemctl --quiet enable --now --no-block getty@tty1.service
