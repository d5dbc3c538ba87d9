#!/usr/bin/env bash
# Installs, upgrades or removes tablebot on Raspberry Pi OS. Saves and config are always kept.
set -euo pipefail
umask 022

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
readonly here
readonly prefix=/opt/tablebot
readonly config=/etc/tablebot/config.toml
readonly unit=/etc/systemd/system/tablebot.service
readonly udev_rules=/etc/udev/rules.d/70-tablebot.rules
readonly polkit_rules=/etc/polkit-1/rules.d/50-tablebot-power.rules
readonly modules=/etc/modules-load.d/tablebot.conf
readonly command=/usr/local/bin/tablebot
readonly boot=/boot/firmware
readonly boards=(breadboard adafruit-bonnet waveshare-hat)
readonly packages=(python3-venv python3-lgpio python3-spidev espeak-ng alsa-utils polkitd)
readonly device_groups=(gpio i2c spi dialout audio)

usage() {
    cat <<EOF
Usage: sudo $0 [--board BOARD] [--headless | --panel] | --uninstall

  --board BOARD  one of: ${boards[*]}. The first is the default
  --headless     no panel: speak instead. --panel turns that back
  --uninstall    remove the program, and keep saves and config

Run it again from a newer copy to upgrade.
EOF
}

fail() {
    echo "tablebot: $*" >&2
    exit 1
}

check_system() {
    local release
    [[ -e /etc/rpi-issue ]] || grep -qs "Raspberry Pi" /proc/device-tree/model ||
        fail "this is not a Raspberry Pi. To play on this computer, run: make play"
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    [[ $release == bookworm || $release == trixie ]] ||
        fail "this needs Raspberry Pi OS Bookworm or Trixie, not '$release'. Write one with Raspberry Pi Imager."
    [[ -f $boot/config.txt ]] || fail "$boot/config.txt is missing. Mount the boot partition there."
    [[ -d /run/systemd/system ]] || fail "systemd is not running. Run this on the booted Pi."
    [[ $(findmnt --noheadings --output FSTYPE /) != overlay ]] ||
        fail "the overlay file system is on, so nothing would be kept. Turn it off in raspi-config, and reboot."
}

check_root() {
    [[ $EUID == 0 ]] || fail "this needs root. Run it again with sudo."
}

install_packages() {
    local package missing=()
    for package in "${packages[@]}"; do
        dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    { apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"; } ||
        fail "apt could not install ${missing[*]}. Check the network, and run this again."
}

# Each release gets an environment of its own, so a failed upgrade leaves the last one running.
install_program() {
    local fresh
    mkdir -p "$prefix"
    fresh=$(mktemp --directory "$prefix/env.XXXXXX")
    chmod 755 "$fresh"
    # lgpio and spidev come from apt, so the environment must see the system's packages.
    if ! { python3 -m venv --system-site-packages "$fresh" &&
        "$fresh/bin/pip" install --quiet --disable-pip-version-check "$here/.." &&
        "$fresh/bin/tablebot" --version; }; then
        rm -rf "$fresh"
        fail "the Python packages could not be installed. Check the network, and run this again."
    fi
    systemctl stop tablebot.service 2>/dev/null || true
    ln -sfn "$fresh" "$prefix/current"
    ln -sfn "$prefix/current/bin/tablebot" "$command"
    find "$prefix" -maxdepth 1 -name 'env.*' ! -path "$fresh" -exec rm -rf {} +
}

add_user() {
    local group
    id tablebot &>/dev/null ||
        useradd --system --user-group --home-dir /var/lib/tablebot --shell /usr/sbin/nologin tablebot
    for group in "${device_groups[@]}"; do
        groupadd --system --force "$group"
        usermod --append --groups "$group" tablebot
    done
    if [[ ${SUDO_USER:-root} != root ]]; then
        usermod --append --groups "tablebot$(printf ',%s' "${device_groups[@]}")" "$SUDO_USER"
    fi
}

# A top-level key must come before the first table, and the owner's other lines stay as they are.
set_key() {
    sed -i -E "0,/^[[:space:]]*\[/{/^[[:space:]#]*$1[[:space:]]*=/Id}" "$config"
    printf '%s = %s\n%s\n' "$1" "$2" "$(<"$config")" >"$config"
}

write_config() {
    [[ -e $config ]] || install -D --mode 644 "$here/../examples/config.toml" "$config"
    [[ -z $board ]] || set_key board "\"$board\""
    [[ -z $headless ]] || set_key headless "$headless"
    mkdir -p "$boot/tablebot"
    echo "Drop a config.toml, a deck or a guide in this folder. tablebot reads them when it starts." \
        >"$boot/tablebot/README.txt"
}

# Replaces our block of config.txt, through a copy: half of that file would leave the Pi unable to boot.
set_boot_lines() {
    sed '/^# tablebot begin$/,/^# tablebot end$/d' "$boot/config.txt" | sed -e "\$a\\" >"$boot/config.tablebot"
    (($# == 0)) || printf '%s\n' "# tablebot begin" "[all]" "$@" "# tablebot end" >>"$boot/config.tablebot"
    sync "$boot/config.tablebot"
    mv "$boot/config.tablebot" "$boot/config.txt"
}

turn_on_bus() {
    local reading
    reading=$("$command" check "$config") || echo "tablebot: mend that config. Until then the defaults apply." >&2
    case $reading in
    *"Panel: none"*) set_boot_lines ;;
    *" on SPI "*) set_boot_lines dtparam=spi=on ;;
    *) set_boot_lines dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000 ;;
    esac
    install -D --mode 644 /dev/stdin "$modules" <<<i2c-dev
}

start_service() {
    install -D --mode 644 "$here/tablebot.service" "$unit"
    install -D --mode 644 "$here/70-tablebot.rules" "$udev_rules"
    install -D --mode 644 "$here/50-tablebot-power.rules" "$polkit_rules"
    # The reboot applies the udev rules in any case.
    { udevadm control --reload && udevadm trigger --subsystem-match=gpio; } &>/dev/null || true
    systemctl daemon-reload
    systemctl enable --quiet tablebot.service
    systemctl restart tablebot.service ||
        fail "it is installed, but did not start. Reboot; if it still does not, run: tablebot doctor"
}

uninstall() {
    systemctl disable --now --quiet tablebot.service 2>/dev/null || true
    rm -rf "$prefix" "$unit" "$udev_rules" "$polkit_rules" "$modules"
    [[ $(readlink "$command") != "$prefix"/* ]] || rm "$command"
    [[ ! -f $boot/config.txt ]] || set_boot_lines
    systemctl daemon-reload
    echo "tablebot is removed. Your saves are still in /var/lib/tablebot, and your config in $config."
}

board='' headless='' removing=''
while (($#)); do
    case $1 in
    --board=*) set -- --board "${1#*=}" "${@:2}" && continue ;;
    --board)
        board=${2:-}
        [[ -n $board && " ${boards[*]} " == *" $board "* ]] || fail "there is no board '$board'. Use one of: ${boards[*]}"
        shift
        ;;
    --headless) headless=true ;;
    --panel) headless=false ;;
    --uninstall) removing=yes ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && fail "there is no option '$1'." ;;
    esac
    shift
done

if [[ $removing ]]; then
    check_root
    uninstall
    exit
fi
check_system
check_root
install_packages
install_program
add_user
write_config
turn_on_bus
start_service
sync
echo "tablebot is installed. After a first install or a change of board, finish with: sudo reboot"
