"""Prints the Debian packages of the fonts, or of those for the uses that are named, such as "held out"."""

import sys

from tools.render.fonts import FAMILIES

rows = [row for row in FAMILIES if row["use"] in (sys.argv[1:] or [row["use"]])]
print(*sorted({package for row in rows for package in row["packages"].split()}))
