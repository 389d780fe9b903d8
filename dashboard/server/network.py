"""The socket that the `slopelab` command listens on, and the addresses that lead to it."""

import errno
import os
import socket
from ipaddress import ip_address

import psutil

from core import InputError

DEFAULT_PORTS = range(8050, 8150)


def listen(host: str, port: int | None) -> socket.socket:
    """A socket on the port that was asked for, or else on the first free one of the usual."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in DEFAULT_PORTS if port is None else [port]:
        try:
            _require_free(host, candidate)
            return socket.create_server((host, candidate), family=family)
        except (OSError, OverflowError) as error:
            # Windows reserves ranges of ports, and denies access to them.
            taken = {errno.EADDRINUSE, errno.EACCES} if port is None else {errno.EADDRINUSE}
            if getattr(error, "errno", None) not in taken:
                raise InputError(f"Cannot listen on {host}, port {candidate}: {error}") from None
    raise InputError(f"Port {candidate} is in use. Choose another with --port.")


def _require_free(host: str, port: int) -> None:
    """macOS lets 0.0.0.0 and 127.0.0.1 share a port, and a browser then reaches only the second."""
    if other := {"0.0.0.0": "127.0.0.1", "127.0.0.1": "0.0.0.0"}.get(host):
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
            probe.bind((other, port))


def addresses(host: str, port: int) -> list[str]:
    """URLs of a socket: this machine's own first, then the room's if it is open to the room."""
    hosts = ["::1" if ":" in host else "127.0.0.1", *_room_hosts()]
    reached = hosts if ip_address(host).is_unspecified else [host]
    return [f"http://[{h}]:{port}/" if ":" in h else f"http://{h}:{port}/" for h in reached]


def _room_hosts() -> list[str]:
    """Read from the machine's own interfaces, so nothing is sent anywhere."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    held = (a for name, each in psutil.net_if_addrs().items() if name in up for a in each)
    hosts = (ip_address(a.address) for a in held if a.family == socket.AF_INET)
    return [str(host) for host in hosts if not (host.is_loopback or host.is_link_local)]
