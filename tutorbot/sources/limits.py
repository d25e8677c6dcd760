"""How much tutorbot takes from one source."""

from tutorbot.errors import SourceError

MB = 1_000_000
FILE_BYTES = 100 * MB
DOWNLOAD_BYTES = 50 * MB
DOWNLOAD_SECONDS = 60
UNPACKED_BYTES = 500 * MB
WORDS = 2_000_000


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise SourceError(f"The file is over the limit of {FILE_BYTES // MB} MB; split it into parts.")


def check_words(count: int) -> None:
    if count > WORDS:
        raise SourceError(f"The text is over the limit of {WORDS:,} words; split it into parts.")


def check_length(text: str) -> None:
    """Count words a slice at a time, so that a huge text is refused early and in little memory."""
    if len(text) <= 2 * WORDS:
        return
    count = 0
    for start in range(0, len(text), MB):
        count += len(text[start : start + MB].split())
        check_words(count)
