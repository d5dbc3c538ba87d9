"""The data that ships beside the code. It never changes, so the rules stay pure in reading it."""

from pkgutil import get_data


def shipped_text(package: str, name: str) -> str:
    return (get_data(package, name) or b"").decode()
