"""The middleware around Streamlit, outermost first."""

from starlette.middleware import Middleware
from starlette.types import ASGIApp
from streamlit import get_option

from textlab.server.gate import Gate, OwnSiteOnly
from textlab.server.join_code import CLASSROOM
from textlab.server.network import is_loopback
from textlab.server.static_files import StaticFiles
from textlab.server.visitors import Admission, UploadAdmission, WorkspaceCookie


def _own_site_only(app: ASGIApp) -> ASGIApp:
    # A site can point its own name at 127.0.0.1. That gets it no cookie, so a join code is enough.
    is_private = not CLASSROOM.code and is_loopback(get_option("server.address") or "")
    hosts = {"localhost", "127.0.0.1", "::1", *get_option("server.allowedHosts")}
    return OwnSiteOnly(app, hosts if is_private else (), get_option("server.corsAllowedOrigins"))


def middleware(admit: Admission) -> list[Middleware]:
    """`admit` decides whether there is room for an upload."""

    def admission(app: ASGIApp) -> ASGIApp:
        return UploadAdmission(app, admit, get_option("server.maxUploadSize") * 2**20)

    return [
        Middleware(_own_site_only),
        Middleware(Gate, CLASSROOM),
        Middleware(StaticFiles),
        Middleware(WorkspaceCookie),
        Middleware(admission),
    ]
