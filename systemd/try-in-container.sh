#!/usr/bin/env bash
# Boots systemd in a container dressed as Raspberry Pi OS, runs the real installer, and tries the service on
# mock pins. Needs root, mmdebstrap and systemd-container. Usage: try-in-container.sh [bookworm|trixie]
set -euo pipefail

release=${1:-bookworm}
python=$([[ $release == trixie ]] && echo 3.13 || echo 3.11)
source_dir=$(cd "$(dirname "$0")/.." && pwd)
root=$(mktemp --directory /var/tmp/tablebot-root.XXXXXX)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

mmdebstrap --quiet --variant=apt \
    --include=passwd,login,systemd,systemd-sysv,dbus,udev,sudo,python3-venv,python3-spidev,espeak-ng,alsa-utils,polkitd \
    "$release" "$root"

# The container has no network. pip gets its wheels from a folder, and apt gets an empty python3-lgpio, which
# only Raspberry Pi OS has.
mkdir -p "$root"/srv/{tablebot,wheels,debs,lgpio/DEBIAN} "$root/boot/firmware"
git -C "$source_dir" ls-files -z | tar -C "$source_dir" --null --files-from - -c | tar -C "$root/srv/tablebot" -x
python3 -m pip download --quiet --dest "$root/srv/wheels" --python-version "$python" --only-binary :all: \
    hatchling setuptools "$source_dir"
printf 'Package: python3-lgpio\nVersion: 0\nArchitecture: all\nMaintainer: none\nDescription: stand-in\n' \
    >"$root/srv/lgpio/DEBIAN/control"
dpkg-deb --build "$root/srv/lgpio" "$root/srv/debs/lgpio.deb" >/dev/null
(cd "$root/srv/debs" && dpkg-scanpackages . >Packages 2>/dev/null)
echo "deb [trusted=yes] file:/srv/debs ./" >"$root/etc/apt/sources.list"
printf '[global]\nno-index = true\nfind-links = /srv/wheels\n' >"$root/etc/pip.conf"
echo "Raspberry Pi reference" >"$root/etc/rpi-issue"
echo "dtparam=audio=on" >"$root/boot/firmware/config.txt"

mkdir -p "$root/etc/systemd/system/"{tablebot.service.d,multi-user.target.wants}
printf '[Service]\nEnvironment=GPIOZERO_PIN_FACTORY=mock\nWatchdogSec=6\n' \
    >"$root/etc/systemd/system/tablebot.service.d/mock.conf"
cat >"$root/etc/systemd/system/trial.service" <<EOF
[Unit]
FailureAction=poweroff
[Service]
ExecStart=/srv/tablebot/systemd/trial.sh
StandardOutput=file:/srv/trial.log
EOF
ln -s ../trial.service "$root/etc/systemd/system/multi-user.target.wants/"

# The trial ends by powering off as the menu does, so a timeout means that this failed.
timeout 400 systemd-nspawn --quiet --boot --register=no --keep-unit --private-network --console=passive -D "$root" \
    >"$root/srv/boot.log" 2>&1 || { tail -40 "$root/srv/boot.log" "$root/srv/trial.log" && exit 1; }
cat "$root/srv/trial.log"
grep -q "^powering off" "$root/srv/trial.log"
echo "ok: the service's user powered the container off"
