"""Finds the DLLs that Windows programs need, by reading their import tables."""

import struct
from collections.abc import Iterator
from pathlib import Path

from scripts.building.windows_tools import WindowsBuildError

_IN_WINDOWS_10 = frozenset(
    f"{name}.dll"
    for name in (
        *("advapi32", "bcrypt", "bcryptprimitives", "crypt32", "iphlpapi", "kernel32", "ntdll"),
        *("ole32", "oleaut32", "propsys", "rpcrt4", "shlwapi", "user32", "version", "ws2_32"),
    )
)
_API_SETS = ("api-ms-win-core-", "api-ms-win-crt-")
"""Prefixes of DLLs that Windows 10 provides. The second is the Universal C Runtime."""
_BINARIES = (".exe", ".dll", ".pyd")


def needed_dlls(program: Path, dll_folders: list[Path]) -> set[Path]:
    """Return the DLLs in `dll_folders` that the binaries in `program` need, even indirectly.

    Raises WindowsBuildError if a needed DLL is neither there nor part of Windows 10.
    """
    on_offer = {dll.name.lower(): dll for folder in dll_folders for dll in folder.glob("*.dll")}
    needed: set[Path] = set()
    unread = [it for it in program.rglob("*") if it.suffix in _BINARIES]
    while unread:
        binary = unread.pop()
        for name in _imports_of(binary.read_bytes()):
            if name in _IN_WINDOWS_10 or name.startswith(_API_SETS):
                continue
            if name not in on_offer:
                raise WindowsBuildError(
                    f"{binary.name} needs {name}, which was not fetched "
                    "and is not known to be part of Windows 10."
                )
            if on_offer[name] not in needed:
                needed.add(on_offer[name])
                unread.append(on_offer[name])
    return needed


def _imports_of(image: bytes) -> Iterator[str]:
    """Yield the names of the DLLs that a binary imports. The offsets are those of 64-bit PE."""
    (header,) = struct.unpack_from("<I", image, 0x3C)
    section_count, optional_size = struct.unpack_from("<6xH12xH", image, header)
    optional = header + 24
    (table,) = struct.unpack_from("<I", image, optional + 120)
    sections: list[tuple[int, int, int]] = [
        struct.unpack_from("<12xIII", image, optional + optional_size + 40 * number)
        for number in range(section_count)
    ]

    def in_file(address: int) -> int:
        return next(
            place + address - start
            for start, size, place in sections
            if start <= address < start + size
        )

    while table and (name := struct.unpack_from("<12xI", image, in_file(table))[0]):
        start = in_file(name)
        yield image[start : image.index(0, start)].decode("ascii").lower()
        table += 20
