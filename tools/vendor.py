"""Renew the libraries and fonts that exported pages carry: python -m tools.vendor (needs npm)."""

import io
import subprocess
import tarfile
import tempfile
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parents[1] / "src/scalelab/handouts/vendor"
PACKAGES = {
    "reveal.js@6.0.2": {
        "dist/reveal.js": "reveal.min.js",
        "dist/reveal.css": "reveal.min.css",
        "dist/plugin/notes.js": "notes.min.js",
        "LICENSE": "reveal.LICENSE",
    },
    "@fontsource/stix-two-math@5.3.0": {
        "files/stix-two-math-latin-400-normal.woff": "math.woff",
        "LICENSE": "math.LICENSE",
    },
    "@fontsource/inconsolata@5.3.0": {
        "files/inconsolata-latin-500-normal.woff": "code.woff",
        "LICENSE": "code.LICENSE",
    },
}
# Latin, accents, Greek, punctuation, arrows, operators, and the italics that MathML picks.
CHARACTERS = (
    "20-FF,2C6-2DC,300-305,391-3F5,2010-2044,210E,2190-21D4,2200-22C5,1D434-1D467,1D6E2-1D71B"
)


def cut_down(woff):
    font = TTFont(io.BytesIO(woff), recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(hinting=False, name_IDs=["*"]))
    subsetter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    subsetter.subset(font)
    font.save(smaller := io.BytesIO())
    return smaller.getvalue()


def main():
    TARGET.mkdir(exist_ok=True)
    for package, files in PACKAGES.items():
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(["npm", "pack", "--silent", package], cwd=scratch, check=True)
            with tarfile.open(next(Path(scratch).iterdir())) as archive:
                for source, name in files.items():
                    content = archive.extractfile(f"package/{source}").read()
                    is_font = name.endswith(".woff")
                    (TARGET / name).write_bytes(cut_down(content) if is_font else content)


if __name__ == "__main__":
    main()
