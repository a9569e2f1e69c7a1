#!/bin/sh
# Runs the README's two commands on a bare Debian, which debootstrap puts in FOLDER. The system and
# what was built there are kept for the next run. Needs root.
#
# Usage: fresh.sh 12|13 FOLDER [make's targets, in place of the two commands]
set -eu

case "${1-}" in
12) suite=bookworm ;;
13) suite=trixie ;;
*) echo 'DEBIAN must be 12 or 13' >&2 && exit 2 ;;
esac
[ "$(id -u)" -eq 0 ] || { echo 'test-fresh needs root, for debootstrap and chroot' >&2 && exit 1; }
command -v debootstrap >/dev/null || { echo 'test-fresh needs debootstrap' >&2 && exit 1; }

# In namespaces of its own, no mount or process outlives the run, and `make clean` sees none.
[ $$ -eq 1 ] || exec unshare --mount --pid --fork --kill-child sh "$0" "$@"
root=$2/root
built=$2/build
shift 2

install_system() {
    # shellcheck disable=SC2016 # the field is apt's
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    rm -rf "$root" "$built"
    mkdir -p "$root" "$built"
    echo "Installing Debian $suite in $root"
    debootstrap --variant=minbase "$suite" "$root" ${mirror:+"$mirror"} >"$root.log" ||
        { tail "$root.log" >&2 && exit 1; }
    touch "$root/installed"
}

# The folder reaches the registries as this machine does: by its names, proxies and certificates.
copy_network_settings() {
    cp -L /etc/hosts /etc/resolv.conf "$root/etc"
    apt-config dump | sed -n '/^Acquire::https*::Proxy/p' >"$root/etc/apt/apt.conf.d/proxy"
    [ ! -d /usr/local/share/ca-certificates ] ||
        cp -RL /usr/local/share/ca-certificates "$root/usr/local/share"
    pip_index=${PIP_INDEX_URL:-$(python3 -m pip config get global.index-url 2>/dev/null || true)}
    npm_registry=$(npm config get registry 2>/dev/null || true)
}

# The copy is read-only but for build/, so a recipe that writes anywhere else fails.
mount_checkout() {
    rm -rf "$root/twobit"
    mkdir -p "$root/twobit/build"
    git ls-files -z --cached --others --exclude-standard |
        tar -c --null --ignore-failed-read -T - | tar -x -C "$root/twobit"
    mount --bind -o ro "$root/twobit" "$root/twobit"
    mount --bind "$built" "$root/twobit/build"
}

mount_devices() {
    mount -t proc proc "$root/proc"
    mkdir -p "$root/dev/pts" "$root/dev/shm"
    mount -t tmpfs tmpfs "$root/dev/shm"
    mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"
}

inside() {
    chroot "$root" env -i -C /twobit HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin \
        PIP_CERT=/etc/ssl/certs/ca-certificates.crt \
        NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt \
        ${pip_index:+"PIP_INDEX_URL=$pip_index"} ${npm_registry:+"npm_config_registry=$npm_registry"} \
        ${http_proxy:+"http_proxy=$http_proxy"} ${https_proxy:+"https_proxy=$https_proxy"} \
        ${no_proxy:+"no_proxy=$no_proxy"} "$@" </dev/null
}

[ -e "$root/installed" ] || install_system
copy_network_settings
mount_checkout
mount_devices
if [ $# -gt 0 ]; then
    inside make -s -k -j"$(nproc)" --output-sync=target "$@"
else
    inside ./bootstrap play simulate pong --p1 hard --p2 easy --seed 1
    inside ./bootstrap test
fi
echo "Passed on Debian $suite."
