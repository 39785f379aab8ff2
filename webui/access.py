"""Who may use the server: the Host and Origin checks, and the access key under `--lan`."""

import hashlib
import hmac
import ipaddress
import socket
from collections.abc import Callable
from datetime import timedelta
from urllib.parse import urlencode, urlsplit

from flask import Flask, redirect, request, url_for
from werkzeug import Response

from engine.errors import PegsightError

COOKIE = "pegsight"
_COOKIE_LIFETIME = timedelta(days=400)  # the longest that browsers allow
_HOME_NETWORK_SUFFIXES = ("", ".local", ".lan", ".home", ".home.arpa", ".fritz.box")
_PROTECTIVE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "media-src 'self' blob: data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# The page that asks for the key cannot load a stylesheet, so it carries its own.
_LOCKED_PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'"


def guard(app: Flask, current_key: Callable[[], str] | None) -> None:
    """Check every request. The key is asked for each time, so that a reset acts at once."""
    names = {"localhost"}
    if current_key:
        computer = socket.gethostname().lower()
        names.add(computer)
        names.update(computer.partition(".")[0] + suffix for suffix in _HOME_NETWORK_SUFFIXES)

    @app.before_request
    def admit() -> Response | None:
        if request.endpoint == "healthz":
            return None
        _check_host(names)
        _check_origin()
        return _check_key(current_key()) if current_key else None

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_PROTECTIVE_HEADERS)
        if response.status_code in (401, 403):
            response.headers["Content-Security-Policy"] = _LOCKED_PAGE_POLICY
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _check_host(names: set[str]) -> None:
    """Another site can point a name of its own at us (DNS rebinding), but never a number."""
    try:
        host = urlsplit(f"//{request.host}").hostname or ""
        if host.removesuffix(".") not in names:
            ipaddress.ip_address(host)
    except ValueError:
        raise PegsightError(
            "wrong_host", "Open Pegsight at the address that `pegsight serve` printed."
        ) from None


def _check_origin() -> None:
    """Other sites may link to a page, and nothing more."""
    headers = request.headers
    own = request.host_url.removesuffix("/")
    from_elsewhere = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    follows_link = headers.get("Sec-Fetch-Mode") == "navigate" and _asks_for_page()
    if headers.get("Origin", own).lower() != own.lower() or (from_elsewhere and not follows_link):
        raise PegsightError("wrong_origin", "Pegsight does not answer other web sites.")


def _check_key(key: str) -> Response | None:
    if _asks_for_page() and _same(request.args.get("key", "").strip().lower(), key):
        return _swap_key_for_cookie(key)
    bearer = request.authorization.token if request.authorization else None
    if _same(bearer or "", key) or _same(request.cookies.get(COOKIE, ""), _cookie_for(key)):
        return None
    raise PegsightError(
        "no_key",
        "This needs the access key. Run `pegsight pair` on the computer that serves Pegsight, "
        "and scan the code that it shows.",
    )


def _swap_key_for_cookie(key: str) -> Response:
    """Redirect to the same page without the key, so that no copied link holds it."""
    page = url_for(request.endpoint, **request.view_args or {}) if request.endpoint else "/"
    query = urlencode({name: value for name, value in request.args.items() if name != "key"})
    response = redirect(f"{page}?{query}" if query else page, 303)
    # Lax, not Strict: a link opened from a QR scanner or a message must arrive with the cookie.
    response.set_cookie(
        COOKIE, _cookie_for(key), max_age=_COOKIE_LIFETIME, httponly=True, samesite="Lax"
    )
    return response


def _asks_for_page() -> bool:
    return request.method == "GET" and not request.path.startswith("/api/")


def _cookie_for(key: str) -> str:
    return hashlib.sha256(f"cookie {key}".encode()).hexdigest()


def _same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(), secret.encode())
