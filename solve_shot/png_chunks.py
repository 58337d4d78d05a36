"""The chunks of which a PNG file is made."""

import struct
import zlib

AFTER_HEADER = 33  # where the first chunk ends


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def with_chunk(png: bytes, added: bytes) -> bytes:
    return png[:AFTER_HEADER] + added + png[AFTER_HEADER:]
