# shellcheck shell=bash
# Shared by the checks that need a whole Debian system. They run as root, and need debootstrap.
# Systems are kept in $CHROOTS, so that a second run is quick; delete one to start afresh.
set -euo pipefail

PROJECT=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
CHROOTS=${CHROOTS:-/var/tmp/tabletop-companion-chroots}

fail() { echo "FAILED: $*" >&2 && exit 1; }

# bootstrap SUITE NAME: sets ROOT to a minimal system that reaches its packages as this machine does.
bootstrap() {
    [ "$(id -u)" = 0 ] || fail "a chroot needs root"
    ROOT=$CHROOTS/$2
    if [ ! -e "$ROOT/.bootstrapped" ]; then
        [ ! -e "$ROOT" ] || rm -rf --one-file-system "$ROOT"
        mkdir -p "$ROOT"
        unshare --mount debootstrap --variant=minbase "$1" "$ROOT" ${MIRROR:+"$MIRROR"} >/dev/null
        touch "$ROOT/.bootstrapped"
    fi
    cp -L /etc/resolv.conf /etc/hosts "$ROOT/etc/"
    cp -L /etc/ssl/certs/ca-certificates.crt "$ROOT/etc/host-certificates.crt"
    apt-config dump | grep -E '^Acquire::(Check-|https?::Proxy)' >"$ROOT/etc/apt/apt.conf.d/99host" || true
    echo force-unsafe-io >"$ROOT/etc/dpkg/dpkg.cfg.d/quick"
    printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$ROOT/usr/sbin/policy-rc.d" # start no daemons
}

# inside COMMAND...: runs it in ROOT. Its mounts and processes are in namespaces that end with it.
inside() {
    unshare --mount --pid --fork --kill-child --mount-proc="$ROOT/proc" chroot "$ROOT" \
        env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        PIP_ROOT_USER_ACTION=ignore PIP_CERT=/etc/host-certificates.crt ${PIP_INDEX_URL:+"PIP_INDEX_URL=$PIP_INDEX_URL"} "$@"
}

# Puts the project's files, as a clone would have them, in ROOT/src.
copy_project() {
    rm -rf "${ROOT:?}/src" && mkdir "$ROOT/src"
    git -C "$PROJECT" ls-files -z --cached --others --exclude-standard |
        tar -C "$PROJECT" --null --ignore-failed-read -T - -c | tar -C "$ROOT/src" -x
}
