"""Texts that ship with tutorbot, so that a first lesson needs no source. Each is KEY.md in this folder."""

SAMPLES: dict[str, str] = {
    "science": "How Earthquakes and Plate Tectonics Work",
    "history": "The Printing Press and Its Consequences",
    "computing": "How a Computer Runs a Program",
}
