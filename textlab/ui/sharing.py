"""Links for a projector: to the current view, and to join the class."""

from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from textlab.charts.blocks import note, notice
from textlab.charts.markup import Html, tag
from textlab.data.pasted import pack
from textlab.i18n import _
from textlab.server.join_code import CLASSROOM, COOKIE, join_link
from textlab.server.network import EVERYWHERE, is_loopback, reachable_at
from textlab.ui.corpus import chosen_name
from textlab.ui.corpus_input import HANDOUT
from textlab.ui.page import guarded, set_language
from textlab.ui.view_state import fits_link, view_state
from textlab.ui.widgets import show, show_drawing
from textlab.ui.workspace import workspace

MAX_QR_LINK = 600
"""The squares of a longer link's QR code are too small to scan from a seat."""
MAX_HANDOUT = 6_000
"""Characters of packed texts. Many servers refuse an address of over 8,000."""


def share_panel(url_path: str) -> None:
    """The body of the Share dialog."""
    set_language()
    titles = {"view": _("This view"), "join": _("Join the class")}
    shown = "view"
    if CLASSROOM.code:
        shown = st.segmented_control(
            _("Link"),
            list(titles),
            default=shown,
            format_func=titles.__getitem__,
            required=True,
            label_visibility="collapsed",
        )
    picture, words = st.columns([3, 2], gap="medium")
    with words:
        origin = _origin()
        link = _invitation(origin) if shown == "join" else _view(origin, url_path)
    with picture:
        if len(link) > MAX_QR_LINK:
            show(notice(_("This link is too long for a QR code. Copy it, or shorten the texts.")))
        else:
            show_drawing("qr", qr_code(link))


def qr_code(link: str) -> Html:
    """Dark on light in either theme, which every camera reads."""
    drawing = segno.make_qr(link).svg_inline(light="white", omitsize=True)
    return tag("div.tl-qr", Html(drawing), role="img", aria_label=_("QR code of the link"))


def _view(origin: str, url_path: str) -> str:
    values, lacking = view_state().for_link(), []
    if own := workspace().corpora.get(chosen_name()):
        packed = pack(own.lines) if own.lines else None
        can_hand_out = packed and len(packed) <= MAX_HANDOUT
        if packed and can_hand_out and st.toggle(_("Put the pasted texts in the link")):
            values |= view_state().typed_on_own_corpus() | {HANDOUT.name: packed}
            show(
                notice(
                    _(
                        "The link carries your {n:,} texts: whoever has it can read them.",
                        n=len(own),
                    )
                )
            )
        elif can_hand_out:
            lacking.append(_("The link lacks your pasted texts, and what you typed about them."))
        elif own.lines:
            lacking.append(_("The link lacks your pasted texts: they are too long for one."))
        else:
            lacking.append(_("The link lacks your files, and what you typed about them."))
    kept = {name: text for name, text in values.items() if fits_link(text) or name == HANDOUT.name}
    if kept != values:
        lacking.append(_("The link lacks what you typed: it is too long for one."))
    link = f"{origin}/{url_path}?{urlencode(kept)}".removesuffix("?")
    st.code(link, language=None, wrap_lines=True, height=160 if len(link) > 200 else "content")
    opens = _("Opens this page with these settings. It holds no join code and no upload.")
    show(map(notice, lacking) if lacking else note(opens))
    if is_loopback(urlsplit(origin).hostname or "") and not CLASSROOM.code:
        show(notice(_("It works only on this computer. For a class: textlab serve --share")))
    return link


def _invitation(origin: str) -> str:
    instructions = st.container()
    ticket = st.context.cookies.get(COOKIE, "")
    # Streamlit gives no address for a browser on this computer.
    if CLASSROOM.role(ticket, st.context.ip_address or "localhost") == "teacher":
        if st.button(_("Reset the code")):
            with guarded():
                CLASSROOM.reset()
        show(note(_("A reset disconnects every student, until they enter the new code.")))
    link = join_link(origin, CLASSROOM.code)
    with instructions:
        show(
            tag("p.tl-join", _("Scan, or go to"), tag("b", origin.removeprefix("http://"))),
            tag("p.tl-join", _("and type the code"), tag("b.code", CLASSROOM.code)),
        )
        st.code(link, language=None, wrap_lines=True)
    return link


def _origin() -> str:
    """Where others reach this app: `localhost` would lead them to their own device."""
    url = urlsplit(st.context.url or "http://localhost")
    listening = st.get_option("server.address") or EVERYWHERE
    hosts = [] if is_loopback(listening) else reachable_at(listening)
    if not hosts or not is_loopback(url.hostname or ""):
        return f"{url.scheme}://{url.netloc}"
    host = hosts[0] if len(hosts) == 1 else st.selectbox(_("This computer's address"), hosts)
    return f"{url.scheme}://{host}:{st.get_option('server.port')}"
