"""Cuts ICU's 30 MB of data down to what limpet asks of it.

The data is a header, a count, a row of two offsets for each item (of its name and of its bytes,
both from the count), the names, and the items. See ICU's udata.cpp and ucmndata.h.
"""

from __future__ import annotations

import re
import struct

HEADER_MARK = b"\xda\x27\x14\x00\x00\x00\x00\x00\x02\x00CmnD"
ALIGNMENT = 16

# ICU's tables for the charsets of the WHATWG Encoding Standard, which are those that browsers read,
# and the tables that those extend.
CHARSETS = """
    ibm-866_P100-1995 ibm-912_P100-1995 ibm-913_P100-2000 ibm-914_P100-1995 ibm-915_P100-1995
    ibm-1089_P100-1995 ibm-9005_X110-2007 ibm-5012_P100-1999 ibm-920_P100-1995 iso-8859_10-1998
    iso-8859_11-2001 ibm-921_P100-1995 iso-8859_14-1998 ibm-923_P100-1998 ibm-878_P100-1996
    ibm-1168_P100-2002 macos-0_2-10.2 macos-7_3-10.2 windows-874-2000 ibm-874_P100-1995
    ibm-5346_P100-1998 ibm-5347_P100-1998 ibm-5348_P100-1997 ibm-5349_P100-1998 ibm-5350_P100-1998
    ibm-9447_P100-2002 ibm-9448_X100-2005 ibm-9449_P100-2002 ibm-5354_P100-1998
    gb18030 windows-936-2000 ibm-1386_P100-2001 windows-950-2000 ibm-1373_P100-2002
    ibm-1375_P100-2008 euc-jp-2007 ibm-943_P15A-2003 windows-949-2000 ibm-1363_P11B-1998
    ibm-1383_P110-1999
"""
NEEDED = re.compile(
    rf"({'|'.join(CHARSETS.split())})\.cnv|cnvalias\.icu|nfkc_cf\.nrm|nfkc\.nrm"
    r"|u(emoji|layout)\.icu|brkitr/((char|word)\.brk|(root|res_index)\.res|\w+\.dict)"
)


def padded(content: bytes) -> bytes:
    return content + b"\0" * (-len(content) % ALIGNMENT)


def trim(library: bytes) -> bytes:
    """Takes libicudata.a, and returns the bytes that its one symbol should have."""
    start = library.index(HEADER_MARK) - 2
    table = start + struct.unpack_from("<H", library, start)[0]
    count = struct.unpack_from("<I", library, table)[0]
    rows = list(struct.iter_unpack("<II", library[table + 4 : table + 4 + 8 * count]))
    kept = []
    for index in range(count - 1):  # an item ends where the next starts; the last is a locale's
        name_at, item_at = (table + offset for offset in rows[index])
        name = library[name_at : library.index(b"\0", name_at) + 1]
        if NEEDED.fullmatch(name[:-1].decode().partition("/")[2]):
            kept.append((name, padded(library[item_at : table + rows[index + 1][1]])))

    names = b"".join(name for name, _ in kept)
    name_at = 4 + 8 * len(kept)
    item_at = len(padded(bytes(name_at) + names))
    contents = struct.pack("<I", len(kept))
    for name, item in kept:
        contents += struct.pack("<II", name_at, item_at)
        name_at, item_at = name_at + len(name), item_at + len(item)
    return library[start:table] + padded(contents + names) + b"".join(item for _, item in kept)
