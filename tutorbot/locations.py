"""Where tutorbot keeps things. TUTORBOT_HOME moves settings and user data, but not the pipeline."""

import os
from pathlib import Path

import platformdirs

APP = "tutorbot"


def config_file() -> Path:
    return _home_or(platformdirs.user_config_path(APP)) / "config.toml"


def data_folder() -> Path:
    return _home_or(platformdirs.user_data_path(APP))


def database_file() -> Path:
    return data_folder() / "tutorbot.db"


def pipeline_cache() -> Path:
    return platformdirs.user_cache_path(APP)


def _home_or(default: Path) -> Path:
    home = os.environ.get("TUTORBOT_HOME")
    return Path(home).expanduser() if home else default
