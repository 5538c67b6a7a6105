"""Checks that a Mach-O file's signature covers the file as it now is, as macOS does on loading it.

Usage: check_signature.py FILE. It reads the 64-bit files that the release makes.
"""

import hashlib
import struct
import sys
from pathlib import Path

HEADER_SIZE = 32
LC_CODE_SIGNATURE = 0x1D
CODE_DIRECTORY = 0xFADE0C02
SHA256 = 2


def signature_offset(file: bytes) -> int:
    (count,) = struct.unpack_from("<I", file, 16)
    at = HEADER_SIZE
    for _ in range(count):
        command, size, offset = struct.unpack_from("<III", file, at)
        if command == LC_CODE_SIGNATURE:
            return int(offset)
        at += size
    sys.exit("FAILED: there is no signature")


def main() -> None:
    file = Path(sys.argv[1]).read_bytes()
    signature = signature_offset(file)
    # The signature is a list of blobs, and the first is the directory of the pages' hashes.
    directory = signature + struct.unpack_from(">I", file, signature + 16)[0]
    fields = struct.unpack_from(">I12xI8xIIBBxB", file, directory)
    magic, hashes, pages, limit, hash_size, hash_type, page_bits = fields
    if (magic, hash_type, limit) != (CODE_DIRECTORY, SHA256, signature):
        sys.exit("FAILED: the signature does not cover all that comes before it")
    code, page = file[:limit], 1 << page_bits
    found = b"".join(hashlib.sha256(code[at : at + page]).digest() for at in range(0, limit, page))
    if found != file[directory + hashes :][: pages * hash_size]:
        sys.exit("FAILED: the file has changed since it was signed")


if __name__ == "__main__":
    main()
