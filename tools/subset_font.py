"""Cut the figure font out of Noto Sans CJK: python tools/subset_font.py NotoSansCJK-Regular.ttc"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

FAMILY = "Scalelab Sans"
TARGET = Path(__file__).parents[1] / "src/scalelab/fonts/ScalelabSans-Regular.otf"


def characters():
    pairs = (bytes([row, cell]) for row in range(0xA1, 0xF8) for cell in range(0xA1, 0xFF))
    gb2312 = "".join(pair.decode("gb2312", errors="ignore") for pair in pairs)
    return gb2312 + "".join(map(chr, range(0x20, 0x100))) + "−–—"


def main(collection):
    fonts = TTCollection(collection).fonts
    font = next(each for each in fonts if each["name"].getDebugName(1) == "Noto Sans CJK SC")
    subsetter = subset.Subsetter(
        subset.Options(layout_features=[], hinting=False, name_IDs=[0, 1, 2, 4, 5, 6, 13, 14])
    )
    subsetter.populate(text=characters())
    subsetter.subset(font)
    # A changed font gets a name of its own, so that it never shadows an installed Noto.
    names = {1: FAMILY, 4: FAMILY, 6: TARGET.stem}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)
    font["CFF "].cff.fontNames = [TARGET.stem]
    font.save(TARGET)


if __name__ == "__main__":
    main(sys.argv[1])
