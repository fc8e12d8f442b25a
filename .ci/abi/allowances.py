"""Prints an ABI without the changes that are allowed, so that abidiff reports only the others.

abidiff can suppress only all of a struct's changes or none, and would then miss a field that moved.

Usage: allowances.py RELEASED ABI, both written by abidw.
"""

import sys
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

# The library owns these and hands out pointers to them, so they may grow at the end.
GROWING = {"zm_dtype_traits", "zm_op_traits"}


def structs(abi: Element) -> list[Element]:
    return abi.findall(".//class-decl[@size-in-bits]")


def size(struct: Element) -> int:
    return int(struct.attrib["size-in-bits"])


def offset(field: Element) -> int:
    return int(field.attrib["layout-offset-in-bits"])


def fixed_bits(released: Element) -> int:
    """The offset from which a struct may gain fields.

    The padding before reserved space does not count, since a caller's `{0}` need not clear it.
    """
    if released.attrib["name"] in GROWING:
        return max(map(offset, released.findall("data-member"))) + 1
    reserved = released.find("data-member/var-decl[@name='reserved']/..")
    return size(released) if reserved is None else offset(reserved)


def drop_additions(struct: Element, released: Element) -> None:
    for field in struct.findall("data-member"):
        if offset(field) >= fixed_bits(released):
            struct.remove(field)
    if struct.attrib["name"] in GROWING:
        struct.set("size-in-bits", str(min(size(struct), size(released))))


def main() -> None:
    released_abi, abi = (ElementTree.parse(Path(path)).getroot() for path in sys.argv[1:])
    released = {struct.attrib["name"]: struct for struct in structs(released_abi)}
    for struct in structs(abi):
        if struct.attrib["name"] in released:
            drop_additions(struct, released[struct.attrib["name"]])
    # libabigail knows its files by their first characters, with this quoting.
    print(ElementTree.tostring(abi, encoding="unicode").replace('"', "'"))


if __name__ == "__main__":
    main()
