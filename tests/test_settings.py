import pytest

from tutorbot.errors import SettingsError
from tutorbot.settings import load_settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_config_is_read_however_it_was_saved(home, encoding):
    (home / "config.toml").write_bytes('[Wikipedia]\r\nContact = "café@example.org"\r\n'.encode(encoding))
    assert load_settings().wikipedia.contact == "café@example.org"


def test_variables_override_the_file_key_by_key(home, monkeypatch):
    (home / "config.toml").write_text('[telegram]\ntoken = "1:file"\nallowed_users = [7]')
    monkeypatch.setenv("TUTORBOT_TELEGRAM__ALLOWED_USERS", "[1, 2]")
    telegram = load_settings().telegram
    assert (telegram.token, telegram.allowed_users) == ("1:file", {1, 2})


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('[telegram]\ntokn = "x"', "did you mean telegram.token"),
        ("[questions]\nthreshold = 7", "questions.threshold is wrong"),
        ("[questions\n", "not valid TOML"),
    ],
)
def test_a_mistake_in_the_file_is_named(home, config, message):
    (home / "config.toml").write_text(config)
    with pytest.raises(SettingsError, match=message):
        load_settings()


def test_a_mistyped_variable_is_named_without_its_value(monkeypatch):
    monkeypatch.setenv("TUTORBOT_TELEGRAM_TOKEN", "1:secret")
    with pytest.raises(SettingsError, match=r"did you mean telegram\.token") as raised:
        load_settings()
    assert "secret" not in str(raised.value)
