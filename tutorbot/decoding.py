"""Bytes to text, for every file that a person may have saved."""

import charset_normalizer


def decode(data: bytes) -> str | None:
    """The text, with Unix line ends, or None if the bytes are not text."""
    match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    return None if match is None else str(match).replace("\r\n", "\n").replace("\r", "\n")
