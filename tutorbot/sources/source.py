"""What a learner can ask to be taught from."""

from dataclasses import dataclass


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
