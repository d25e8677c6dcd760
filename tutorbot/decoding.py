"""Bytes to text, for every file that a person may have saved."""

import charset_normalizer

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes) -> str | None:
    """The text, with Unix line ends, or None if the bytes are not text."""
    # With next to no sample, the first encoding that fits wins. Judging by how tidy a sample looks
    # would read valid UTF-8 such as "€27" as Windows-1252, and refuse short texts with several accents.
    match = charset_normalizer.from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        cp_isolation=ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        return None
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
