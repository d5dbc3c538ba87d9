from docs.generate import pictures, texts
from tests.support.running import ROOT

for path, text in texts.all_texts().items():
    (ROOT / path).write_text(text)
for path, image in pictures.all_pictures().items():
    image.save(ROOT / path, optimize=True)
first, *rest = pictures.a_round()
first.save(ROOT / "docs/images/round.gif", save_all=True, append_images=rest, duration=1100, loop=0, optimize=True)
