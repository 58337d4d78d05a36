"""The image formats that are read, and how to know them without importing a decoder."""

import re

HEIC = "HEIF"  # the one that Pillow does not read by itself
# By Pillow's names. The first that matches holds.
_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WEBP": rb"RIFF....WEBP",
    HEIC: rb"....ftyp(?!.{0,20}avif)(?:hei[cxms]|hevc|m[is]f1)",
    "AVIF": rb"\0\0..ftyp",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
}
NATIVE = tuple(name for name in _SIGNATURES if name != HEIC)
SUFFIXES = (".jpg", ".heic", ".tif", *(f".{name.lower()}" for name in _SIGNATURES))


def format_of(data: bytes) -> str | None:
    return next((name for name, signature in _SIGNATURES.items() if re.match(signature, data, re.DOTALL)), None)
