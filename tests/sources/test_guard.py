"""The resolver and the transport are stand-ins here, so no address in this file is ever contacted."""

import httpx
import pytest

from tutorbot.errors import SourceError
from tutorbot.sources.online.guard import PublicTransport
from tutorbot.sources.online.web import Web

PUBLIC, PUBLIC_V6 = "93.184.216.34", "2606:2800:220:1::1"
PRIVATE = [
    "127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1",
    "192.0.0.8", "255.255.255.255", "::1", "::", "fe80::1", "fd00::1", "ff0e::1", "::ffff:10.0.0.1",
    "64:ff9b::a00:1", "2002:a00:1::1", "2001::1",
]  # fmt: skip


def guarded(resolver, answer=lambda request: httpx.Response(200, content=b"page")):
    sent = []
    transport = httpx.MockTransport(lambda request: sent.append(request) or answer(request))
    return Web(transport=PublicTransport(transport, resolver)), sent


@pytest.mark.parametrize("address", PRIVATE)
def test_a_host_with_any_private_address_is_refused(address):
    web, sent = guarded(lambda host: [PUBLIC, address])
    with pytest.raises(SourceError, match="public"):
        web.get("http://site.test/")
    assert not sent


@pytest.mark.parametrize("address", [PUBLIC, PUBLIC_V6])
def test_the_connection_goes_to_the_address_that_was_checked(address):
    answers = iter([[address], ["10.0.0.1"]])
    web, sent = guarded(lambda host: next(answers))
    assert web.get("https://site.test:8443/a?b=1").data == b"page"
    [request] = sent
    assert (request.url.host, request.url.port, request.url.raw_path) == (address, 8443, b"/a?b=1")
    assert (request.headers["Host"], request.extensions["sni_hostname"]) == ("site.test:8443", "site.test")


def test_every_redirect_is_checked():
    hops = iter(["/next", "http://inside.test/"])
    web, sent = guarded(
        {"site.test": [PUBLIC], "inside.test": ["10.0.0.1"]}.get,
        lambda request: httpx.Response(302, headers={"Location": next(hops)}),
    )
    with pytest.raises(SourceError, match="public"):
        web.get("http://site.test/")
    assert [str(request.url) for request in sent] == [f"http://{PUBLIC}/", f"http://{PUBLIC}/next"]


def test_the_next_address_is_tried_when_one_is_unreachable():
    def answer(request):
        if request.url.host == PUBLIC_V6:
            raise httpx.ConnectError("no route")
        return httpx.Response(200, content=b"page")

    web, _ = guarded(lambda host: [PUBLIC_V6, PUBLIC], answer)
    assert web.get("http://site.test/").data == b"page"
