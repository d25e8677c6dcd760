"""The log, with the token kept out: libraries put it in URLs, messages and tracebacks."""

import logging


def redact(text: str, token: str) -> str:
    secret = token.partition(":")[2]  # the colon may be percent-encoded
    return text.replace(secret, "[token]") if secret else text


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self.token = token

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self.token)


def configure(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("tutorbot_telegram").setLevel(logging.INFO)
    logging.getLogger("telegram").setLevel(logging.ERROR)
    logging.getLogger("tornado.access").setLevel(logging.ERROR)
