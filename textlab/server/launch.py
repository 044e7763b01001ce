"""`textlab serve`: listen, say where, and run the app until Ctrl-C."""

import os
import runpy
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

import segno
import uvicorn
from streamlit import get_option

from textlab.i18n import _
from textlab.runtime.locations import APP_FOLDER
from textlab.server import network
from textlab.server.join_code import CLASSROOM, code_file, join_link
from textlab.server.streamlit_private import read_settings_beside, set_option

_SCRIPT = APP_FOLDER / "app.py"


def serve(port: int | None, share: bool) -> None:
    """Serve the app on loopback, or with `share` to the network, behind a join code.

    Without a `port`, the first free one from Streamlit's default is taken. Never returns.
    """
    # uvicorn shuts the app down first, and then hands the signal on to these.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_details: os._exit(0))
    listener = _listen(port, share)
    address, port = listener.getsockname()
    if share and not CLASSROOM.code:
        CLASSROOM.keep_code_in(code_file())

    host = "localhost" if address in (network.LOOPBACK, network.EVERYWHERE) else address
    own_link = join_link(f"http://{host}:{port}", CLASSROOM.teacher_key or CLASSROOM.code)
    if share:
        _invite(network.reachable_at(address), port)
    print(_("textlab is at {link}", link=own_link), _("Ctrl-C stops it."), sep="\n", flush=True)
    if not get_option("server.headless"):
        # The browser can start meanwhile: its request waits on the socket until the app has loaded.
        threading.Thread(target=webbrowser.open, args=(own_link,), daemon=True).start()

    settings = uvicorn.Config(
        runpy.run_path(str(_SCRIPT))["app"],
        # Windows' own event loop stops listening after one failed connection.
        loop="winloop:new_event_loop" if sys.platform == "win32" else "auto",
        log_level="warning",
        access_log=False,  # An address may hold a sentence or the join code.
        ws_max_size=get_option("server.maxMessageSize") * 2**20,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(settings).run([listener])


def _listen(port: int | None, share: bool) -> socket.socket:
    """Also reads Streamlit's settings, from beside the app whatever the current folder is."""
    read_settings_beside(_SCRIPT)
    chosen = os.environ.get("STREAMLIT_SERVER_ADDRESS") or network.EVERYWHERE
    listener = network.listen(
        chosen if share else network.LOOPBACK,
        port or get_option("server.port"),
        or_next=port is None,
    )
    for option, value in zip(
        ("server.address", "server.port"), listener.getsockname(), strict=True
    ):
        set_option(option, value)
    set_option("logger.hideWelcomeMessage", True)
    return listener


def _invite(addresses: list[str], port: int) -> None:
    links = [join_link(f"http://{host}:{port}", CLASSROOM.code) for host in addresses]
    if not links:
        print(_("This computer is on no network yet. Connect it, then choose Share in the app."))
    else:
        with suppress(UnicodeEncodeError):  # Not every console has block characters.
            "█▀▄".encode(sys.stdout.encoding)
            segno.make_qr(links[0]).terminal(sys.stdout, compact=True)
        print(_("Students join at {link}", link=links[0]))
    for link in links[1:]:
        print(_("On another network of this computer: {link}", link=link))
    print(_("Join code: {code}", code=CLASSROOM.code), end="\n\n")
