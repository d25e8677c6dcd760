"""Settings: `config.toml`, overridden by TUTORBOT_ variables. `config.example.toml` explains each."""

import os
import tomllib
from difflib import get_close_matches
from typing import Any, Literal

import pydantic_settings
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource

from tutorbot.decoding import decode
from tutorbot.errors import SettingsError
from tutorbot.locations import config_file

PREFIX = "TUTORBOT_"


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class QuestionSettings(Section):
    pipeline: str = ""
    threshold: float = Field(default=0.3, ge=0, le=1)


class TrainingSettings(Section):
    strategy: Literal["informative", "uncertainty", "committee", "random"] = "informative"
    batch_size: int = Field(default=4, ge=1, le=50)
    automatic: bool = True


class WikipediaSettings(Section):
    url: str = "https://en.wikipedia.org"
    contact: str = ""


class DatabaseSettings(Section):
    url: str = ""


class TelegramSettings(Section):
    token: str = Field(default="", repr=False)
    api_url: str = "https://api.telegram.org"
    allowed_users: frozenset[int] = frozenset()
    open_to_all: bool = False
    contact: str = "the person who runs it"
    class_size: int = Field(default=40, ge=1)
    sources_per_day: int = Field(default=40, ge=1)
    reading_seconds: float = Field(default=120, gt=0)
    rate_limit: bool = True
    webhook_url: str = ""
    webhook_host: str = "127.0.0.1"
    webhook_port: int = Field(default=8443, ge=1, le=65535)
    webhook_secret: str = Field(default="", pattern=r"^[A-Za-z0-9_-]{0,256}$", repr=False)


class Settings(BaseSettings):
    model_config = pydantic_settings.SettingsConfigDict(
        env_prefix=PREFIX, env_nested_delimiter="__", frozen=True
    )

    questions: QuestionSettings = QuestionSettings()
    training: TrainingSettings = TrainingSettings()
    wikipedia: WikipediaSettings = WikipediaSettings()
    database: DatabaseSettings = DatabaseSettings()
    telegram: TelegramSettings = TelegramSettings()

    @classmethod
    def settings_customise_sources(cls, settings_cls: Any, *_: Any, **sources: Any) -> tuple[Any, ...]:
        return EnvSettingsSource(settings_cls), sources["init_settings"]


def load_settings() -> Settings:
    _refuse_unknown_variables()
    try:
        return Settings(**_read_config())
    except ValidationError as error:
        raise SettingsError(_explain(error.errors()[0])) from None
    except pydantic_settings.SettingsError as error:
        raise SettingsError(f"A {PREFIX} variable can't be read ({error}); write lists as [1, 2].") from None


def _read_config() -> dict[str, Any]:
    path = config_file()
    try:
        text = decode(path.read_bytes())
        if text is None:
            raise SettingsError(f"{path} is not a text file.")
        return _lower_keys(tomllib.loads(text))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise SettingsError(f"{path} can't be read: {error.strerror}.") from None
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f"{path} is not valid TOML: {error}.") from None


def _lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    return {k.lower(): _lower_keys(v) if isinstance(v, dict) else v for k, v in table.items()}


def _refuse_unknown_variables() -> None:
    """Pydantic passes over a variable whose section is mistyped, which would hide the mistake."""
    for variable in os.environ:
        name = variable.removeprefix(PREFIX).lower()
        if variable.startswith(PREFIX) and name.split("__")[0] not in {"home", *Settings.model_fields}:
            raise SettingsError(f"The variable {variable} names no setting{_suggestion(name)}")


def _explain(error: Any) -> str:
    name = ".".join(str(part) for part in error["loc"][:2])
    if error["type"] == "extra_forbidden":
        return f"There is no setting called {name}{_suggestion(name)}"
    return f"The setting {name} is wrong: {error['msg'][0].lower()}{error['msg'][1:]}."


def _suggestion(name: str) -> str:
    known = [f"{s}.{key}" for s, field in Settings.model_fields.items() for key in dict(field.default)]
    close = get_close_matches(name, known, n=1, cutoff=0.5)
    return f"; did you mean {close[0]}?" if close else "."
