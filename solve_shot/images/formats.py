"""The image formats that are read, and how to know them without importing a decoder."""

import re

HEIC = "HEIF"  # the one that Pillow does not read by itself
# By the names of Pillow's plugins. The first that matches holds.
_SIGNATURES = {
    "Png": rb"\x89PNG",
    "Jpeg": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    HEIC: rb"....ftyp(?!.{0,20}avif)(?:hei[cxms]|hevc|m[is]f1)",
    "Avif": rb"\0\0..ftyp",
    "Gif": rb"GIF8[79]a",
    "Bmp": rb"BM....\0\0",
    "Tiff": rb"II[*+]\0|MM\0[*+]",
}
SUFFIXES = (".jpg", ".heic", ".tif", *(f".{name.lower()}" for name in _SIGNATURES))


def format_of(data: bytes) -> str | None:
    return next((name for name, signature in _SIGNATURES.items() if re.match(signature, data, re.DOTALL)), None)
