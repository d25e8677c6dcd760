import os
import uuid
from random import Random

import psycopg
import pytest
from hypothesis import settings

from tests.support.learners import Clock
from tutorbot.tutor.tutor import Tutor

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


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, monkeypatch):
    """Points the settings at an empty database of each kind in turn."""
    if request.param == "sqlite":
        yield ""
        return
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        pytest.skip("no PostgreSQL server: set TEST_POSTGRES_URL to run these too")
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        url = f"{server.rpartition('/')[0]}/{name}"
        monkeypatch.setenv("TUTORBOT_DATABASE__URL", url)
        yield url
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def tutor(database_url, clock):
    with Tutor(clock=clock, random=Random(0)) as tutor:
        yield tutor
