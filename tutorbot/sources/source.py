"""What a learner can ask to be taught from."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

LONGEST_TOPIC = 20  # words
QUOTES = {'""', "''", "“”", "‘’", "<>"}
URL = re.compile(r"[a-z][a-z0-9+.-]*://\S*|www\.\S+\.\S+|\w+(\.m)?\.wikipedia\.org/\S+", re.I)
# "AC/DC", "Node.js" and ".NET" are topics, so a slash or a dot alone makes no path.
PATH = re.compile(
    r"^(/|~[/\\]|\.\.?[/\\]|[a-z]:[/\\])|\\|/$|/\S*/|/[^/]*\.[a-z]\w{0,4}$"
    r"|\.(txt|text|md|markdown|x?html?|mhtml?|pdf|docx?|epub|odt|rtf|pptx?|xlsx?|csv|tsv|tex|rst|mobi|zip"
    r"|png|jpe?g)$",
    re.I,
)


@dataclass(frozen=True)
class File:
    path: str


@dataclass(frozen=True)
class Link:
    url: str


@dataclass(frozen=True)
class Topic:
    name: str


@dataclass(frozen=True)
class Pasted:
    text: str


@dataclass(frozen=True)
class Sample:
    key: str


Source = File | Link | Topic | Pasted | Sample


def interpret(text: str, *, files: bool = True) -> Source:
    """What a learner means by what they typed. With `files` off, the disk is never looked at."""
    typed = text.strip()
    if "\n" in typed or "\r" in typed or len(typed) > 4096:
        return Pasted(text)
    bare = typed[1:-1].strip() if typed[:1] + typed[-1:] in QUOTES else typed
    if files and bare:
        for path in (typed, _path(bare), _path(re.sub(r"\\(.)", r"\1", bare))):
            if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
                return File(str(Path(path).absolute()))
    prefix, colon, rest = bare.partition(":")
    if colon and prefix.lower() == "wiki":
        return Topic(rest.strip())
    if colon and prefix.lower() == "sample":
        return Sample(rest.strip().lower())
    if files and bare.lower().startswith("file://"):
        return File(_path(bare))
    if URL.fullmatch(bare):
        return Link(bare if "://" in bare else f"https://{bare}")
    if len(bare.split()) > LONGEST_TOPIC:
        return Pasted(text)
    if files and PATH.search(bare):
        return File(str(Path(_path(bare)).absolute()))
    return Topic(bare)


def _path(typed: str) -> str:
    if url := re.fullmatch(r"file://(?:localhost)?(?:/(?=[a-z]:))?(.*)", typed, re.I):
        return unquote(url[1])
    return typed if "\0" in typed else os.path.expanduser(typed)  # noqa: PTH111 (Path's raises on ~nobody)
