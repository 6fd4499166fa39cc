"""Letting tablets in: the code that they need, and where they find this computer."""

import ipaddress
import re
import secrets
import socket
from typing import Any

import psutil
import segno
from voila.voila_identity_provider import VoilaIdentityProvider

THIS_COMPUTER = "127.0.0.1"
LETTERS, LENGTH = "abcdefghjkmnpqrstuvwxyz", 10  # one keyboard, no look-alikes, and 45 bits


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


def spaced(code: str) -> str:
    return f"{code[: LENGTH // 2]} {code[LENGTH // 2 :]}"


class Doorkeeper(VoilaIdentityProvider):
    """Jupyter's token check, forgiving a tablet's capitals and spaces."""

    def get_token(self, handler: Any) -> str:
        return re.sub(r"[\s-]", "", super().get_token(handler) or "").lower()


def addresses(port: int) -> list[str]:
    """This computer on each network that it has joined. Nothing is sent to find out."""
    up = {name for name, card in psutil.net_if_stats().items() if card.isup}
    found = [
        ipaddress.ip_address(each.address)
        for name, listed in psutil.net_if_addrs().items()
        for each in listed
        if name in up and each.family == socket.AF_INET
    ]
    # A hall's router or a phone's hotspot most often gives 192.168.x.x, and virtual machines' networks seldom do.
    found.sort(key=lambda ip: (not str(ip).startswith("192.168."), ip.is_link_local))
    return [f"http://{ip}:{port}" for ip in found if not ip.is_loopback]


def qr_code(text: str) -> str:
    """As SVG."""
    return segno.make_qr(text, error="m").svg_inline(omitsize=True, light="#fff", title="QR code")
