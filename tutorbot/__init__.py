"""Turn a text into fill-in-the-blank questions, and grade the answers."""

__version__ = "0.1.0"
