"""The zip archives that Word files and e-books are."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from tutorbot.errors import SourceError
from tutorbot.sources import limits


@contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    """The archive, if it unpacks within the limit. Whatever goes wrong while it is open counts as damage."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            # zipfile never hands out more of a member than its stated size.
            if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
                raise SourceError(
                    f"The file unpacks to over the limit of {limits.UNPACKED_BYTES // limits.MB} MB."
                )
            if any(member.flag_bits & 1 for member in members):
                raise SourceError("The file is password-protected; save a copy without the password.")
            yield archive
    except SourceError:
        raise
    except Exception as error:  # zipfile, zlib, expat and mammoth share no base class
        raise SourceError("The file is damaged or incomplete; download or save it again.") from error
