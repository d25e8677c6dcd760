import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

NOWHERE = "http://127.0.0.1:9"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder, and no way to reach Wikipedia or Telegram by accident."""
    for name in [name for name in os.environ if name.startswith("TUTORBOT_")]:
        monkeypatch.delenv(name)
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("TUTORBOT_HOME", str(folder))
    monkeypatch.setenv("TUTORBOT_WIKIPEDIA__URL", NOWHERE)
    monkeypatch.setenv("TUTORBOT_TELEGRAM__API_URL", NOWHERE)
    return folder
