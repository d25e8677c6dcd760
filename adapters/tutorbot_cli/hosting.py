"""The subcommand that runs the bot."""


def telegram() -> None:
    """Run the Telegram bot. It needs TUTORBOT_TELEGRAM__TOKEN, or the same in config.toml."""
    from tutorbot.settings import load_settings
    from tutorbot_telegram.bot import run

    run(load_settings())
