"""One download, within the limits of size and time."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version

import httpx

from tutorbot.errors import SourceError
from tutorbot.sources import limits
from tutorbot.sources.cleaning.assembly import one_line

MOST_REDIRECTS = 10
MOST_RETRIES = 2
LONGEST_WAIT = 20  # seconds; asked to wait longer, we tell the learner instead
TIMEOUT = httpx.Timeout(30, connect=10)


class NotFound(SourceError):
    """The server has nothing at that address."""


@dataclass(frozen=True)
class Download:
    url: httpx.URL  # after redirects
    headers: httpx.Headers
    data: bytes


@dataclass(frozen=True)
class Web:
    contact: str = ""
    progress: Callable[[str], None] = lambda _: None
    transport: httpx.BaseTransport | None = None

    def get(self, url: str) -> Download:
        """A server can drip bytes for ever within any socket timeout, so the wait is on a thread."""
        outcome: Future[Download] = Future()
        deadline = time.monotonic() + limits.DOWNLOAD_SECONDS

        def work() -> None:
            try:
                outcome.set_result(self._get(url, deadline))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        try:
            return outcome.result(limits.DOWNLOAD_SECONDS)
        except TimeoutError:
            raise SourceError(
                f"The download took over {limits.DOWNLOAD_SECONDS} seconds, and was stopped."
            ) from None

    def _get(self, url: str, deadline: float) -> Download:
        headers = {"User-Agent": self._user_agent(), "Accept-Encoding": "gzip", "Accept-Language": "en"}
        try:
            with httpx.Client(headers=headers, timeout=TIMEOUT, transport=self.transport) as client:
                return self._follow(client, client.build_request("GET", url), deadline)
        except (httpx.InvalidURL, httpx.LocalProtocolError, UnicodeError, OverflowError):
            raise SourceError("That is no valid web address.") from None
        except ImportError:  # httpx's answer to a SOCKS proxy in the environment
            raise SourceError(
                "Your proxy setting needs an extra package: pip install 'httpx[socks]'."
            ) from None
        except httpx.HTTPError as error:
            raise SourceError(_explain(error)) from None

    def _follow(self, client: httpx.Client, request: httpx.Request, deadline: float) -> Download:
        retries = 0
        for _ in range(1 + MOST_REDIRECTS + MOST_RETRIES):
            if request.url.scheme not in ("http", "https") or not request.url.host:
                raise SourceError("Only http and https links can be read.")
            # httpx would read a redirect's body whole, whatever its size, so redirects are followed here.
            response = client.send(request, stream=True)
            try:
                if response.is_success:
                    return Download(request.url, response.headers, _body(response, deadline))
            finally:
                response.close()
            if response.next_request:
                request = response.next_request
            elif retries < MOST_RETRIES and (wait := _retry_after(response)) <= LONGEST_WAIT:
                retries += 1
                self.progress(f"{request.url.host} is busy; trying again in {wait:.0f} s")
                time.sleep(wait)
            else:
                raise _refusal(response)
        raise SourceError("That link redirects too many times.")

    def _user_agent(self) -> str:
        contact = (
            one_line(self.contact).encode("ascii", "backslashreplace").decode() or "a personal study tool"
        )
        return f"tutorbot/{version('tutorbot')} ({contact}) httpx/{httpx.__version__}"


def _body(response: httpx.Response, deadline: float) -> bytes:
    too_large = SourceError(f"The download is over the limit of {limits.DOWNLOAD_BYTES // limits.MB} MB.")
    stated = response.headers.get("Content-Length", "")
    if stated.isdecimal() and int(stated) > limits.DOWNLOAD_BYTES:
        raise too_large
    # Packed twice, or more tightly than we asked, a single chunk could unpack to gigabytes.
    if response.headers.get("Content-Encoding", "").lower() not in ("", "gzip", "deflate", "identity"):
        raise SourceError(f"{response.url.host} sent the page in a form that can't be unpacked.")
    data = bytearray()
    for chunk in response.iter_bytes():
        data += chunk
        if len(data) > limits.DOWNLOAD_BYTES:
            raise too_large
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(data)


def _retry_after(response: httpx.Response) -> float:
    """Seconds until another try is welcome."""
    if response.status_code not in (429, 503):
        return float("inf")
    stated = response.headers.get("Retry-After", "")
    if stated.isdecimal():
        return float(stated)
    try:
        return max((parsedate_to_datetime(stated) - datetime.now(UTC)).total_seconds(), 0)
    except (TypeError, ValueError):
        return 5


def _refusal(response: httpx.Response) -> SourceError:
    host, status = response.url.host, response.status_code
    if status in (404, 410):
        return NotFound(f"{host} has no such page.")
    if status in (401, 402, 403):
        return SourceError(
            f"{host} doesn't let tutorbot read that page; save it from your browser and use the file."
        )
    if status == 429:
        return SourceError(f"{host} is getting too many requests; try again in a few minutes.")
    return SourceError(f"{host} answered with error {status}; try again later.")


def _explain(error: httpx.HTTPError) -> str:
    host = error.request.url.host
    if isinstance(error, httpx.TimeoutException):
        return f"{host} took too long to answer; try again later."
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return f"{host} has a certificate that can't be trusted."
    if isinstance(error, httpx.ConnectError | httpx.ProxyError):
        return f"{host} can't be reached; check the address and your network connection."
    return f"The download from {host} broke off; try again."
