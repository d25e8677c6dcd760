"""Keeps a stranger's link from reaching the machine that hosts the bot, or its private network."""

import socket
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address, ip_network

import httpx

from tutorbot.errors import SourceError

Resolver = Callable[[str], list[str]]

GLOBAL_IPV6 = ip_network("2000::/3")  # leaves out every range that maps or translates to IPv4, but for 6to4
# Public by the standard library's tables in some of its versions, yet no web server's.
SPECIAL = [
    ip_network(n) for n in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2002::/16", "3fff::/20")
]


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address) and address not in GLOBAL_IPV6:
        return False
    return address.is_global and not address.is_multicast and not any(address in net for net in SPECIAL)


class PublicTransport(httpx.BaseTransport):
    """Looks a host up once and connects to that very address, whatever a later look-up would say."""

    def __init__(self, transport: httpx.BaseTransport | None = None, resolver: Resolver = resolve) -> None:
        # A kept connection is known by its address alone, so another host could use it unchecked.
        self._transport = transport or httpx.HTTPTransport(limits=httpx.Limits(max_keepalive_connections=0))
        self._resolver = resolver

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        host = request.url.raw_host.decode("ascii")
        try:
            addresses = self._resolver(host)
        except (OSError, UnicodeError):
            addresses = []
        # One message for both, so that nobody can learn which private names exist.
        if not addresses or not all(map(is_public, addresses)):
            raise SourceError("That link doesn't lead to a public web address.")
        *others, last = addresses
        for address in others:
            try:
                return self._send(request, host, address)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
        return self._send(request, host, last)

    def close(self) -> None:
        self._transport.close()

    def _send(self, request: httpx.Request, host: str, address: str) -> httpx.Response:
        pinned = httpx.Request(
            request.method,
            request.url.copy_with(host=address),
            headers=request.headers,
            extensions={**request.extensions, "sni_hostname": host},
        )
        return self._transport.handle_request(pinned)
