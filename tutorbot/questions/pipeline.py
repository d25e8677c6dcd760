"""Finds, fetches and loads the spaCy pipeline.

A fetched pipeline is built in a scratch folder under a lock and renamed into place, so the cache holds
a whole one or none, whenever a process is killed and however many start at once.
"""

import gc
import hashlib
import importlib.util
import io
import shutil
import subprocess
import tempfile
import threading
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tutorbot.errors import ModelError
from tutorbot.locations import pipeline_cache

if TYPE_CHECKING:
    from spacy.language import Language

Progress = Callable[[str], None]

PACKAGE, VERSION = "en_core_web_sm", "3.8.0"
RELEASE = f"{PACKAGE}-{VERSION}"
NEEDED = ("tagger", "parser", "ner")
UNUSED = ("senter", "attribute_ruler", "lemmatizer")  # a fifth of the time to load, and to parse


class Wheel(NamedTuple):
    url: str
    size: int
    sha256: str


WHEEL = Wheel(
    f"https://github.com/explosion/spacy-models/releases/download/{RELEASE}/{RELEASE}-py3-none-any.whl",
    12_806_118,
    "1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85",
)

_loading = threading.Lock()
_loaded: dict[str, "Language"] = {}


def load(name: str, progress: Progress) -> "Language":
    """The pipeline that `locate` finds, loaded once however many threads ask."""
    with _loading:
        if name not in _loaded:
            _loaded[name] = _read(locate(name, progress))
        return _loaded[name]


def locate(name: str, progress: Progress) -> Path:
    """The folder or package called `name`; without a name the installed pipeline, or else a fetched one."""
    if not name:
        return _installed(PACKAGE) or fetch(pipeline_cache(), progress)
    if folder := _pipeline_in(Path(name).expanduser()) or _installed(name):
        return folder
    raise ModelError(f"The setting questions.pipeline names {name}, which is no spaCy folder or package.")


def fetch(cache: Path, progress: Progress, wheel: Wheel = WHEEL) -> Path:
    folder = cache / RELEASE
    if _pipeline_in(folder):
        return folder
    from filelock import FileLock

    progress("Fetching the English language model (13 MB, only this once)")
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "fetch.lock"):
            if not _pipeline_in(folder):
                for leftover in [*cache.glob("partial-*"), folder]:
                    shutil.rmtree(leftover, ignore_errors=True)
                with tempfile.TemporaryDirectory(prefix="partial-", dir=cache) as scratch:
                    unpacked = Path(scratch) / "unpacked"
                    if not _install_from_conda(unpacked):
                        _unpack_wheel(wheel, unpacked, progress)
                    (unpacked / PACKAGE / RELEASE).rename(folder)
    except OSError as error:
        raise ModelError(f"The language model can't be saved in {cache}: {error.strerror}.") from None
    return folder


def _install_from_conda(prefix: Path) -> bool:
    micromamba = shutil.which("micromamba")
    if micromamba is None:
        return False
    command = [micromamba, "create", "-y", "-q", "--no-deps", "--always-copy", "-p", str(prefix)]
    command += ["-c", "conda-forge", f"spacy-model-{PACKAGE}={VERSION}"]
    try:
        subprocess.run(command, check=True, capture_output=True, stdin=subprocess.DEVNULL, timeout=300)
    except (subprocess.SubprocessError, OSError):
        return False
    return _pipeline_in(prefix / PACKAGE / RELEASE) is not None


def _unpack_wheel(wheel: Wheel, folder: Path, progress: Progress) -> None:
    import httpx

    content = bytearray()
    try:
        with httpx.stream("GET", wheel.url, follow_redirects=True, timeout=30) as response:
            for chunk in response.raise_for_status().iter_bytes(wheel.size // 10 + 1):
                content += chunk
                if len(content) > wheel.size:
                    break
                progress(f"Fetching the English language model: {len(content) / wheel.size:.0%}")
    except httpx.HTTPError:
        raise ModelError(
            "The English language model can't be downloaded; check the network and run `tutorbot setup`."
        ) from None
    if hashlib.sha256(content).hexdigest() != wheel.sha256:
        raise ModelError("The English language model arrived damaged; run `tutorbot setup` to try again.")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        archive.extractall(folder)


def _installed(package: str) -> Path | None:
    spec = importlib.util.find_spec(package) if package.isidentifier() else None
    return _pipeline_in(Path(spec.origin).parent) if spec and spec.origin else None


def _pipeline_in(folder: Path) -> Path | None:
    """A package keeps its pipeline one folder down."""
    configs = [*folder.glob("config.cfg"), *folder.glob(f"{folder.name}-*/config.cfg")]
    return configs[0].parent.absolute() if configs else None


def _read(folder: Path) -> "Language":
    import spacy
    from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]

    # spaCy would spend a quarter of the time on a default tokenizer, only to read the saved one over it.
    spacy.util.registry.tokenizers.register("tutorbot.empty", func=lambda: lambda nlp: Tokenizer(nlp.vocab))
    config = {"nlp": {"tokenizer": {"@tokenizers": "tutorbot.empty"}}} if folder.name == RELEASE else {}
    try:
        nlp = spacy.load(folder, exclude=UNUSED, config=config)
    except Exception as error:  # a damaged file fails in whichever library reads it
        raise ModelError(
            f"The language model in {folder} can't be loaded; delete that folder and run `tutorbot setup`."
        ) from error
    if nlp.lang != "en" or not set(NEEDED) <= set(nlp.pipe_names):
        raise ModelError(f"The pipeline in {folder} must be English and have a tagger, a parser and ner.")
    gc.freeze()  # all this stays for good, and walking it would slow every collection, the one at exit too
    return nlp
