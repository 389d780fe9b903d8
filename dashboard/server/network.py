"""The socket that the `slopelab` command listens on, and the addresses that lead to it."""

import errno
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
            return socket.create_server((host, candidate), family=family)
        except (OSError, OverflowError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise InputError(f"Cannot listen on {host}, port {candidate}: {error}") from None
    raise InputError(f"Port {candidate} is in use. Choose another with --port.")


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
