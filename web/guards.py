"""Decides who may ask what. Every route of the app passes through here; docs/privacy.md gives the reasons."""

import ipaddress
import re
import socket
from collections.abc import Callable, Iterable

from flask import Flask, Response, current_app, request

from web.pairing import Pairing
from web.requests import Rejected, limit_of

COOKIE = "companion"
HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::[0-9]{1,5})?")
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")
# Another site can send these without the browser asking us first.
FORM_TYPES = ("", "text/plain", "application/x-www-form-urlencoded", "multipart/form-data")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
        "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Guards:
    def __init__(self, app: Flask, pairing: Pairing, host_names: Iterable[str]) -> None:
        own = socket.gethostname().lower()
        self.pairing = pairing
        self._names = {"localhost", own, f"{own.partition('.')[0]}.local", *host_names}
        app.before_request(self._check)
        app.after_request(_add_headers)

    def permit(self) -> Callable[[], bool]:
        """Tells whether this request's sender is let in, for as long as a stream stays open."""
        local, token = _is_local(), sender_token()
        return lambda: local or self.pairing.phone(token) is not None

    def _check(self) -> None:
        # A site can point its own name at this machine, but it cannot be an address, nor one of our names.
        if _host_name() not in self._names and not _address(_host_name()):
            raise Rejected("unknown-host")
        view = current_app.view_functions.get(request.endpoint or "")
        is_public = request.endpoint == "static" or getattr(view, "is_public", False)
        follows_a_link = request.endpoint == "page" and request.headers.get("Sec-Fetch-Mode") == "navigate"
        if _is_cross_site() and not follows_a_link:
            raise Rejected("cross-site")
        if not is_public and not self.permit()():
            raise Rejected("unpaired")
        if (request.content_length or 0) > limit_of(view):
            raise Rejected("too-large")
        if view and request.method == "POST" and request.mimetype in FORM_TYPES:
            raise Rejected("wrong-type")


def sender_token() -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else request.cookies.get(COOKIE, "")


def _host_name() -> str:
    parts = HOST.fullmatch(request.headers.get("Host", "").lower())
    return (parts["ipv6"] or parts["name"].removesuffix(".")) if parts else ""


def _address(text: str | None) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text or "")
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_loopback(text: str | None) -> bool:
    address = _address(text)
    return text == "localhost" or bool(address and address.is_loopback)


def _is_local() -> bool:
    """Not by any other name, which the network could answer for, and not through a proxy on this machine."""
    proxied = any(header in request.headers for header in PROXY_HEADERS)
    return _is_loopback(request.remote_addr) and _is_loopback(_host_name()) and not proxied


def _is_cross_site() -> bool:
    host = request.headers["Host"].lower()
    origin = request.headers.get("Origin", f"http://{host}").lower()
    site = request.headers.get("Sec-Fetch-Site", "none")
    return origin not in (f"http://{host}", f"https://{host}") or site not in ("same-origin", "none")


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
