"""What goes out beside the image."""

import subprocess
import tarfile

from image import licences, release
from image.system import SITE


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_the_licences_have_the_offer_and_each_text_once_under_all_its_names(tmp_path):
    write(tmp_path / "root/usr/share/doc/bash/copyright", "Terms of both.")
    write(tmp_path / "boot/usr/share/doc/linux/copyright", "Terms of both.")
    write(tmp_path / "root" / SITE / "piper.dist-info/licenses/COPYING", "Piper's terms.")
    write(tmp_path / "root/usr/share/tablebot/voices/MODEL_CARD", "The voice's terms.")
    write(tmp_path / "root/usr/share/doc/bash/README", "No terms.")

    text = licences.licences("bash 5.2", [tmp_path / "root", tmp_path / "boot"])

    assert text.index("The offer of source code") < text.index("bash 5.2") < text.index("Terms of both.")
    assert text.count("Terms of both.") == 1
    assert "usr/share/doc/bash/copyright\nusr/share/doc/linux/copyright\n" in text
    assert "\npiper.dist-info/licenses/COPYING\n" in text and "Piper's terms." in text and "The voice's terms." in text
    assert "No terms." not in text


def test_a_release_has_todays_wheel_the_sources_and_checksums_that_sha256sum_accepts(tmp_path, monkeypatch):
    dist = tmp_path / "dist"
    for name in ("IMAGE", "UPGRADE", "WORKBENCH", "CONTENTS"):
        monkeypatch.setattr(release, name, write(dist / getattr(release, name).name, name))
    write(dist / "tablebot-0.9-py3-none-any.whl", "an older one")
    monkeypatch.setattr(release, "WHEELS", write(tmp_path / "wheel/tablebot-2-py3-none-any.whl", "today's").parent)
    monkeypatch.setattr(release, "SOURCE_NAMES", write(tmp_path / "names", "bash=5.2\n"))
    for name, path in {"PROJECT": tmp_path, "DIST": dist, "CHECKSUMS": dist / "SHA256SUMS"}.items():
        monkeypatch.setattr(release, name, path)
    for module in (release, licences):
        monkeypatch.setattr(module, "SOURCES", dist / "sources.tar")
    monkeypatch.setattr(licences, "CONTENTS", release.CONTENTS)
    monkeypatch.setattr(licences, "BUILD", tmp_path)

    class Mirror:
        def __init__(self, *suites, sources):
            self.fetch_sources = lambda names: [write(tmp_path / f"{name}.tar.xz", name) for name in names]

    monkeypatch.setattr(licences, "Archive", Mirror)
    monkeypatch.setattr(licences, "run", lambda *words: write(words[-2] / "piper.tar.gz", "Piper's"))

    release.main()

    checked = subprocess.run(
        ["sha256sum", "--check", "SHA256SUMS"], cwd=dist, capture_output=True, text=True, check=True
    )
    assert {line.removesuffix(": OK") for line in checked.stdout.splitlines()} == {
        path.name for path in dist.iterdir()
    } - {"SHA256SUMS"}
    assert [path.read_text() for path in dist.glob("*.whl")] == ["today's"]
    with tarfile.open(dist / "sources.tar") as sources:
        assert sources.getnames() == [
            "sources/tablebot-packages.txt",
            "sources/bash=5.2.tar.xz",
            "sources/piper.tar.gz",
        ]
