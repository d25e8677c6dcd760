"""Turn a text into fill-in-the-blank questions, and grade the answers."""

from importlib import import_module
from typing import TYPE_CHECKING

from tutorbot.errors import TutorError

if TYPE_CHECKING:
    from tutorbot.grading.grader import grade
    from tutorbot.tutor.library import make_questions, read, score_gaps

__version__ = "0.1.0"
__all__ = ["TutorError", "grade", "make_questions", "read", "score_gaps"]


def __getattr__(name: str) -> object:
    """Importing any part of the core runs this file, so it loads nothing until asked."""
    if name not in __all__:
        raise AttributeError(f"module 'tutorbot' has no attribute {name!r}")
    return getattr(
        import_module("tutorbot.grading.grader" if name == "grade" else "tutorbot.tutor.library"), name
    )
