#!/bin/bash
# arm.sh COMMAND...: runs it where 64-bit ARM programs run. It needs root. What the command mounts,
# and every process that it starts, ends with it.
set -euo pipefail
APART=(unshare --mount --pid --fork --kill-child --mount-proc)

if arch-test arm64 >/dev/null; then exec "${APART[@]}" "$@"; fi

# The kernel has not been told of QEMU. From Linux 6.7 on, a user namespace can have its own table
# of emulators, which leaves the computer's alone. Every user keeps its number in there.
coproc HOLDER { exec unshare --user sh -c 'echo ready; read -r _'; }
read -r _ <&"${HOLDER[0]}"
for map in uid_map gid_map; do echo '0 0 65536' >"/proc/$HOLDER_PID/$map"; done
exec 3<"/proc/$HOLDER_PID/ns/user"
exec nsenter --user=/proc/self/fd/3 "${APART[@]}" sh -ec '
    mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
    grep ^: /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
    exec "$@"' sh "$@"
