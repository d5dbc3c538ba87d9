"""Switching the computer off. A polkit rule lets the service's user do it."""

from hw.devices import HardwareError


class SystemPower:
    def off(self) -> None:
        import subprocess

        try:
            subprocess.run(["systemctl", "--no-ask-password", "poweroff"], check=True, capture_output=True, timeout=10)
        except (OSError, subprocess.SubprocessError) as error:
            cure = "Your game is saved, so you can pull the plug. Running the installer again should mend this."
            raise HardwareError(f"The system refused to power off. {cure}") from error
