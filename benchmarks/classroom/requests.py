"""A browser's HTTP traffic: the files that a first visit needs, and uploads."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache
from http.client import HTTPConnection

from textlab.server.gate import HEALTH
from textlab.server.network import LOOPBACK
from textlab.server.streamlit_private import STATIC_FOLDER

_CONNECTIONS = 6


class Requests:
    """Requests to one port of this computer, with a cookie."""

    def __init__(self, port: int, cookie: str = "") -> None:
        self.port, self.host, self.cookie = port, f"{LOOPBACK}:{port}", cookie

    async def get(self, paths: Iterable[str]) -> None:
        """Fetch files over six connections, as a browser with an empty cache does."""
        remaining = iter(paths)
        await asyncio.gather(*(self._get_in_turn(remaining) for _ in range(_CONNECTIONS)))

    async def _get_in_turn(self, paths: Iterator[str]) -> None:
        reader, writer = await asyncio.open_connection(LOOPBACK, self.port, limit=2**20)
        headers = f"Host: {self.host}\r\nCookie: {self.cookie}\r\nAccept-Encoding: gzip\r\n"
        with closing(writer):
            for path in paths:
                writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
                head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
                if not head.startswith("http/1.1 200"):
                    raise ConnectionError(f"{path}: {head.splitlines()[0]}")
                if length := re.search(r"content-length: (\d+)", head):
                    await reader.readexactly(int(length[1]))
                else:
                    while size := int(await reader.readline(), 16):
                        await reader.readexactly(size + 2)
                    await reader.readline()

    async def put_file(self, path: str, name: str, content: bytes) -> None:
        """Upload a file, with the token against cross-site requests that Streamlit hands out."""

        def put() -> None:
            with closing(HTTPConnection(LOOPBACK, self.port, timeout=60)) as connection:
                connection.request("GET", HEALTH, headers={"Cookie": self.cookie})
                (health := connection.getresponse()).read()
                token = health.headers["Set-Cookie"].partition(";")[0]
                headers = {
                    "Cookie": f"{self.cookie}; {token}",
                    "X-Xsrftoken": token.partition("=")[2],
                    "Content-Type": "multipart/form-data; boundary=textlab-boundary",
                }
                part = f'Content-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
                body = b"--textlab-boundary\r\n%b%b\r\n--textlab-boundary--\r\n"
                connection.request("PUT", path, body % (part.encode(), content), headers)
                if (status := connection.getresponse().status) != 204:
                    raise ConnectionError(f"the upload got status {status}")

        await asyncio.to_thread(put)


@cache
def opening_files() -> list[str]:
    """What a browser fetches before it opens the WebSocket."""
    linked = re.findall(r'"\.(/static/[^"]+)"', (STATIC_FOLDER / "index.html").read_text("utf-8"))
    icons = [
        f"/static/media/{path.name}" for path in STATIC_FOLDER.glob("static/media/MaterialSym*")
    ]
    return ["/", "/favicon.png", *linked, *icons, HEALTH, "/_stcore/host-config"]


@cache
def scripts_for(kinds: frozenset[str]) -> list[str]:
    """The scripts that draw these kinds of element, with all that they import."""
    folder, found = STATIC_FOLDER / "static" / "js", set(opening_files())
    waiting = [path for kind in kinds for path in folder.glob(kind.title().replace("_", "") + ".*")]
    while waiting:
        if (name := f"/static/js/{(path := waiting.pop()).name}") not in found:
            found.add(name)
            imports = re.findall(r'(?:from|import)"\./([^"]+)"', path.read_text("utf-8"))
            waiting += [folder / other for other in imports]
    return sorted(found - set(opening_files()))
