"""Any owner's file as clean lines of text, however it was saved."""

import codecs
import re
import unicodedata

from msgspec import Struct

from engine.errors import BadFile

MOST_BYTES = 1_000_000
MOST_ITEMS = 5_000

# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CODE_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)  # left on when copying from a post
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")


class OwnerFile(Struct, frozen=True):
    name: str
    text: str

    @property
    def stem(self) -> str:
        return re.sub(r"^.*/|\.\w+$", "", self.name)

    def problem(self, line: int | None, message: str) -> str:
        return harmless(f"{self.name}, line {line}: {message}" if line else f"{self.name}: {message}")


def is_sheet(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv"))


def harmless(text: str) -> str:
    """Text that cannot steer a terminal."""
    return _INVISIBLE.sub("", _CONTROL.sub("", _ESCAPE_CODE.sub("", text)))


def decode(name: str, data: bytes) -> OwnerFile:
    name = harmless(name)
    if len(data) > MOST_BYTES:
        raise BadFile(f"{name}: the file is over 1 MB. Split it, or keep only the bot's steps.")
    text = _as_text(data)
    if text is None or "\x00" in text or len(_CONTROL.findall(_plain_lines(text))) > 8 + len(text) // 20:
        raise BadFile(f"{name}: this is a binary file, not text. Save it as plain text, or a sheet as CSV.")
    text = unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", harmless(_plain_lines(text))))
    text = _CODE_FENCE.sub("", text)
    if not text.strip():
        raise BadFile(f"{name}: the file is empty. Write or paste something into it, and save it.")
    return OwnerFile(name, text)


def _plain_lines(text: str) -> str:
    return _ESCAPE_CODE.sub("", _LINE_END.sub("\n", text))


def _as_text(data: bytes) -> str | None:
    if data.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf")):
        return None
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and data.count(0) > len(data) // 4:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    for attempt in (encoding,) if encoding else ("utf-8", "cp1252"):
        try:
            return data.decode(attempt)
        except UnicodeDecodeError:
            continue
    return None
