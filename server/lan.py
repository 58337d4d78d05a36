"""Where a phone on the same network finds this machine."""

import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import ifaddr

ROUTES = Path("/proc/net/route")
_VIRTUAL = ("br-", "bridge", "docker", "hyper-v", "tailscale", "tun", "utun", "vbox", "virbr", "virtual", "vm", "wg")


def addresses() -> list[str]:
    """This machine's addresses, the default route's first; or its name, if it has none."""
    default = _default_adapter()
    found = [
        (adapter.name != default, adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)] or [local_name()]


def local_name() -> str:
    """The name by which mDNS knows this machine."""
    return socket.gethostname().lower().partition(".")[0] + ".local"


def _default_adapter() -> str | None:
    """By the routing table, so that nothing is sent anywhere."""
    with suppress(OSError):
        if sys.platform == "darwin":
            route = subprocess.run(["route", "-n", "get", "default"], capture_output=True, text=True, check=False)
            return next(iter(re.findall(r"interface: (\S+)", route.stdout)), None)
        rows = (line.split() for line in ROUTES.read_text().splitlines()[1:])
        defaults = [(int(metric), name) for name, _, _, _, _, _, metric, mask, *_ in rows if not int(mask, 16)]
        return min(defaults)[1] if defaults else None
    return None
