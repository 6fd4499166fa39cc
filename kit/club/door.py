"""Letting devices in: who each request is from, and where phones find this computer."""

import hashlib
import ipaddress
import re
import secrets
import socket
from functools import cached_property
from typing import Any

import psutil
from jupyter_server.auth.identity import User
from tornado.web import create_signed_value, decode_signed_value
from voila.voila_identity_provider import VoilaIdentityProvider

from kit.club.codes import Codes, Guesses, kept
from kit.core.errors import KitError
from kit.play import seated_games
from kit.play.visitors import Visitor

THIS_COMPUTER = "127.0.0.1"
VISITOR_HEADER = "Kit-Visitor"  # Voila hands it to a page's kernel, as `visitors.VARIABLE`
REMEMBERED_DAYS = 365


class WrongCode(KitError):
    status = 404


class TooManyCodes(WrongCode):
    status = 429


class Admitted(User):
    def __init__(self, visitor: Visitor) -> None:
        super().__init__(visitor.device or "organiser")
        self.visitor = visitor


def at_the_laptop(request: Any) -> bool:
    """The host counts too, or any web site that the laptop visits could point its own name here."""
    return request.remote_ip == THIS_COMPUTER and request.host_name in (THIS_COMPUTER, "localhost")


class Doorkeeper(VoilaIdentityProvider):
    """Knows each device by a signed cookie, which it is given for the join code or a table's."""

    @cached_property
    def codes(self) -> Codes:
        return kept()

    @cached_property
    def _guesses(self) -> Guesses:
        return Guesses()

    def get_token(self, handler: Any) -> str:
        """Forgives a phone's capitals and spaces."""
        given = handler.path_kwargs.get("code") or super().get_token(handler) or ""
        return re.sub(r"[\s-]", "", given[:100]).lower()

    def get_user(self, handler: Any) -> Admitted | None:
        if not self.token:  # only this computer can reach the server
            return Admitted(Visitor())
        had = device, proof = self._remembered(handler)
        welcome = laptop = at_the_laptop(handler.request)
        if code := self.get_token(handler):
            try:
                proof = self._proof() if self._is_the_organisers(code, handler.request.remote_ip) else proof
                welcome = True
            except WrongCode as why:
                handler.turned_away = why
        if not (device or welcome):
            return None
        device = device or secrets.token_hex(8)
        if (device, proof) != had:
            self._remember(handler, device, proof)
        return Admitted(Visitor(device=device, organiser=laptop or proof == self._proof()))

    def _is_the_organisers(self, code: str, address: str) -> bool:
        """False for any other code that lets a device in."""
        if self._guesses.too_many(address):
            raise TooManyCodes("That is too many wrong codes. Wait a minute, and try again.")
        if secrets.compare_digest(code.encode(), self.codes.organiser.encode()):
            return True
        if secrets.compare_digest(code.encode(), self.codes.join.encode()) or seated_games.by_code(code):
            return False
        self._guesses.note(address)
        raise WrongCode("That is not the code. The club's has ten letters, and a table's has eight.")

    def _proof(self) -> str:
        """That a device gave the organiser's code, for as long as that is the code."""
        return _digest(self.codes.cookie_key + self.codes.organiser)

    @property
    def _cookie(self) -> str:
        return f"kit-device-{_digest(self.codes.cookie_key)[:8]}"  # two clubs on one computer share cookies

    def _remembered(self, handler: Any) -> tuple[str, str]:
        signed = handler.get_cookie(self._cookie)
        value = decode_signed_value(self.codes.cookie_key, self._cookie, signed, REMEMBERED_DAYS)
        device, _, proof = (value or b"").decode().partition(":")
        return device, proof

    def _remember(self, handler: Any, device: str, proof: str) -> None:
        signed = create_signed_value(self.codes.cookie_key, self._cookie, f"{device}:{proof}")
        handler.set_cookie(self._cookie, signed, expires_days=REMEMBERED_DAYS, httponly=True, samesite="Lax")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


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
