#!/usr/bin/env bash
# Cuts the fonts in this folder from the variable originals: one weight each, and only the
# Latin, Greek and Cyrillic letters. Needs `pip install fonttools brotli`.
set -euo pipefail
out=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
pip install --quiet --no-deps --target "$work" fontpkg-cinzel==2.0 fontpkg-eb-garamond==1.3
letters=20-7E,A0-17F,218-21B,384-3CE,400-45F,490-491,2010-2027,2032-2033,2190-2193,2212
# A browser has other fonts to fall back on, but a PDF or a PNG has only these.
rarer=180-24F,2BB-2BC,300-36F,370-383,460-52F,1E00-1FFF,20AC,2122,2153-2154,2264-2265

cut_face() {
  fonttools varLib.instancer --quiet --update-name-table "$work/$1" "wght=$2" -o "$work/face.ttf"
  fonttools subset "$work/face.ttf" --no-hinting --unicodes="$letters,$rarer" --layout-features=kern,mark --output-file="$out/$3.ttf"
  fonttools subset "$work/face.ttf" --no-hinting --unicodes="$letters" --layout-features=kern --flavor=woff2 --output-file="$out/$3.woff2"
}

cut_face "fontpkg_cinzel/files/Cinzel[wght].ttf" 700 cinzel-bold
cut_face "fontpkg_eb_garamond/files/EBGaramond[wght].ttf" 400 garamond
cut_face "fontpkg_eb_garamond/files/EBGaramond[wght].ttf" 700 garamond-bold
cut_face "fontpkg_eb_garamond/files/EBGaramond-Italic[wght].ttf" 600 garamond-italic
cp "$work/fontpkg_cinzel/LICENSE" "$out/LICENSE-Cinzel.txt"
cp "$work/fontpkg_eb_garamond/LICENSE" "$out/LICENSE-EB-Garamond.txt"

# Only the widths of the letters, which is all that laying out a map needs.
for face in cinzel-bold garamond garamond-bold garamond-italic; do
  python3 -c 'import sys; from fontTools.ttLib import TTFont
font = TTFont(sys.argv[1] + ".ttf", recalcBBoxes=False, recalcTimestamp=False)
for table in set(font.keys()) - {"GlyphOrder", "head", "hhea", "maxp", "hmtx", "cmap"}: del font[table]
font.save(sys.argv[1] + ".widths")' "$out/$face"
done
