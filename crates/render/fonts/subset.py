"""Makes the two fonts of this folder from Inter 4.0: python subset.py FOLDER_OF_INTER

It needs fonttools. The digits become the tabular ones, and only kerning and marks stay of the
layout features. The table that it prints belongs in src/metrics.rs.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

KEPT = (
    "20-7E,A0-24F,259,2BB-2BC,2C6-2DD,300-30C,323,326-328,370-3FF,400-52F,1E00-1EFF,"
    "2010-2027,2030-203A,2044,2070-2089,20A0-20BF,2116,2122,2190-2199,21D2,2212,2248,2260,2264-2265,"
    "25A0-25A1,25B2-25B3,25C6-25C7,25CB,25CF,2605-2606,2665,2713,2717"
)

for source, weight in [("Regular", "regular"), ("SemiBold", "bold")]:
    font = TTFont(Path(sys.argv[1]) / f"Inter-{source}.otf", recalcTimestamp=False)
    glyphs = font["GSUB"].table
    tabular = {}
    for record in glyphs.FeatureList.FeatureRecord:
        for index in record.Feature.LookupListIndex if record.FeatureTag == "tnum" else []:
            for table in glyphs.LookupList.Lookup[index].SubTable:
                tabular.update(getattr(table, "ExtSubTable", table).mapping)
    for table in font["cmap"].tables:
        for digit in range(ord("0"), ord("9") + 1):
            if digit in table.cmap:
                table.cmap[digit] = tabular.get(table.cmap[digit], table.cmap[digit])
    options = subset.Options(layout_features=["kern", "mark"], hinting=False, name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(KEPT))
    subsetter.subset(font)
    font.save(Path(__file__).parent / f"inter-{weight}.otf")
    names, em = font.getBestCmap(), font["head"].unitsPerEm
    print(weight, [round(100 * font["hmtx"][names[code]][0] / em) for code in range(32, 127)])
