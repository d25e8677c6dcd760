"""Errors meant for a user. Each message is plain text that names the cause and, if it can, the remedy."""


class TutorError(Exception):
    """The base of every error that a front-end shows as it is."""


class SettingsError(TutorError):
    """The settings file or a TUTORBOT_ variable is wrong."""


class SourceError(TutorError):
    """A source can't be fetched, read or taught from."""


class AmbiguousTopic(SourceError):
    """A topic could mean several articles."""

    def __init__(self, message: str, titles: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.titles = titles


class ModelError(TutorError):
    """The spaCy pipeline or a model file can't be fetched or loaded."""


class StoreError(TutorError):
    """The database can't be opened or written."""
