"""Who may ask, and what a browser may do with the answer."""

import secrets

from flask import Flask, Response, abort, after_this_request, request

from vandsim.sim.text.language import _

KEY = "key"
KEY_COOKIE = "vandsim-key"
YEAR = 365 * 86_400
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
    "img-src 'self' data:; frame-ancestors 'none'"
)
"""For the pages that the commands write, which hold their own styles, scripts and pictures."""


def guard(app: Flask, hosts: list[str], key: str | None) -> None:
    """Let in only requests to one of `hosts`, from its own pages, with `key` if there is one."""
    app.config["TRUSTED_HOSTS"] = hosts

    @app.before_request
    def check() -> None:
        _check_origin()
        if key:
            _check_key(key)

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response


def remember(cookie: str, value: str) -> None:
    """Have the browser send `value` with its later requests. No script can read it."""

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(cookie, value, max_age=YEAR, httponly=True, samesite="Lax")
        return response


def _check_origin() -> None:
    """Another site may link to a page, but may neither post to it nor load it unseen."""
    own = f"{request.scheme}://{request.host}"  # Reading the host refuses one that is not trusted.
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    is_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if request.origin not in (None, own) or (is_foreign and not is_link):
        abort(403, _("That request came from another site."))


def _check_key(key: str) -> None:
    def is_key(text: str) -> bool:
        return secrets.compare_digest(text.encode(), key.encode())

    if is_key(request.args.get(KEY, "")):
        remember(KEY_COOKIE, key)
    elif not is_key(request.cookies.get(KEY_COOKIE, "")):
        abort(403, _("Scan the QR code on the computer that runs vandsim, to join this table."))
