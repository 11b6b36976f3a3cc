"""A proxy for WebSockets alone. Playwright sees a page's sockets but not a worker's, and all of them come by here."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

_LOOPBACK = ("localhost", "*.localhost", "127.*", "[::1]")


class SocketGate:
    def __init__(self, admits: Callable[[str], bool]) -> None:
        """`admits` is asked about each `host:port`."""
        self._admits = admits
        self._proxies = getproxies()

    async def open(self) -> list[str]:
        """Chromium's arguments. It sends a WebSocket to the `socks` entry, and all else where it went before."""
        self._server = await asyncio.start_server(self._serve, "127.0.0.1")
        port = self._server.sockets[0].getsockname()[1]
        ways = [f"{scheme}={self._proxy(scheme) or 'direct://'}" for scheme in ("http", "https")]
        listed = [_pattern(host.strip()) for host in self._proxies.get("no", "").split(",") if host.strip()]
        hosts = [*_LOOPBACK, *listed, *(f"*{host}" for host in listed if not host[0].isdigit())]
        direct = [f"{scheme}://{host}" for scheme in ("http", "https") for host in hosts]
        return [
            f"--proxy-server={';'.join(ways)};socks=http://127.0.0.1:{port}",
            f"--proxy-bypass-list=<-loopback>;{';'.join(direct)}",
        ]

    def close(self) -> None:
        self._server.close()

    def _proxy(self, scheme: str) -> str:
        """Its `host:port`."""
        return self._proxies.get(scheme, "").rpartition("//")[2].rpartition("@")[2].rstrip("/")

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, ValueError, EOFError, asyncio.LimitOverrunError, asyncio.CancelledError):
            request = await reader.readuntil(b"\r\n\r\n")
            method, target, _ = request.decode().split(" ", 2)
            if method == "CONNECT" and self._admits(target):
                is_direct = target.startswith(("localhost:", "127.", "[::1]")) or proxy_bypass(target)
                proxy = "" if is_direct else self._proxy("https")
                address = urlsplit(f"//{proxy or target}")
                server_reader, server_writer = await asyncio.open_connection(address.hostname, address.port or 80)
                (server_writer if proxy else writer).write(request if proxy else b"HTTP/1.1 200 OK\r\n\r\n")
                await asyncio.gather(_relay(reader, server_writer), _relay(server_reader, writer))
        writer.close()


def _pattern(host: str) -> str:
    """Chromium applies a range such as 10.0.0.0/8 to WebSockets too, whatever scheme it is given."""
    address, _, bits = host.partition("/")
    return ".".join([*address.split(".")[: int(bits) // 8], "*"][:4]) if bits.isdecimal() else address


async def _relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        while data := await reader.read(65_536):
            writer.write(data)
            await writer.drain()
    finally:
        writer.close()
