"""Serves a table: makes the invitations, seats the guests, and gives each his turn."""

import ipaddress
import re
import secrets
import socket
import time
from collections.abc import Callable
from typing import Any

from command.base.errors import InputError
from command.base.words import capital
from command.ui.hosting.guest import Guest
from command.ui.hosting.table import Seat, Table

LOOPBACK, USUAL_PORT = "127.0.0.1", 7722
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily taken for another


class Host:
    def __init__(
        self,
        table: Table,
        address: str = LOOPBACK,
        port: int = USUAL_PORT,
        tell: Callable[[str], None] = lambda news: None,
    ) -> None:
        """`tell` is told who comes and goes."""
        try:
            from command.ui.hosting.server import Server
        except ModuleNotFoundError as error:
            remedy = 'Install it with: pip install "command-battle[host]"'
            raise InputError(f"hosting needs {error.name}", remedy=remedy) from None
        if not address.strip():
            raise InputError("no address is given", "--bind", "Give one, such as 0.0.0.0.")
        self.table, self._address, self._tell = table, address, tell
        self._seats = _users([seat for seat in table.seats if not seat.is_host])
        self._passwords = {user: _password() for user in self._seats}
        self._server = Server(self._passwords, address, port)
        self.guests: dict[Seat, Guest] = {}
        self._last = time.monotonic()

    def details(self) -> dict[str, Any]:
        """As `host --json` prints it."""
        seats = {
            seat.side: {"user": user, "password": self._passwords[user]}
            for user, seat in self._seats.items()
        }
        server = self._server
        return {"format": 1, "port": server.port, "seats": seats, "fingerprint": server.fingerprint}

    def invitation(self) -> list[str]:
        try:
            address = ipaddress.ip_address(self._address)
            local, anywhere = address.is_loopback, address.is_unspecified
        except ValueError:
            local, anywhere = self._address == "localhost", False
        name, lines = socket.gethostname() if anywhere else self._address, [""]
        for user, seat in self._seats.items():
            lines.append(f"{capital(seat.side)}: ssh -p {self._server.port} {user}@{name}")
            lines.append(f"Password: {self._passwords[user]}")
        reach = "Only this machine can connect." if local else "Other machines can connect."
        return [*lines, "", f"Host key: {self._server.fingerprint}", reach]

    def turn(self) -> float:
        """Does all that is due. Returns how long it may be until the next call."""
        if self._server.arrivals:
            self._admit()
        now = time.monotonic()
        rest, self._last = self.table.run(now - self._last), now
        for seat, guest in list(self.guests.items()):
            try:
                reason = guest.serve()
            except Exception as error:  # a fault in one guest's screen must not end the battle
                self._tell(f"A fault in {seat.side}'s screen: {error!r}")
                reason = "Something went wrong. Connect again to go on."
            if reason:
                self._dismiss(seat, reason)
        return max(0, min([rest, *(g.due - time.monotonic() for g in self.guests.values())]))

    def close(self) -> None:
        for seat in list(self.guests):
            self._dismiss(seat, "The host has closed the game.")
        self._server.close()

    def _admit(self) -> None:
        line = self._server.arrivals.popleft()
        if line.closed:
            return
        seat = self._seats[line.user]
        if seat in self.guests:  # perhaps over a line that is dead, and not yet known to be
            self._dismiss(seat, "This seat has been taken up from another terminal.")
        self.guests[seat] = Guest(line, self.table, seat)
        self._tell(f"{capital(seat.side)} has come.")

    def _dismiss(self, seat: Seat, reason: str) -> None:
        self.guests.pop(seat).dismiss(reason)
        self.table.leave(seat)
        self._tell(f"{capital(seat.side)} has left.")


def _users(seats: list[Seat]) -> dict[str, Seat]:
    """A side's name is its user's, if it needs no quoting."""
    names = [seat.side.lower() for seat in seats]
    return {
        name if re.fullmatch("[a-z]+", name) else f"seat{number}": seat
        for number, (name, seat) in enumerate(zip(names, seats, strict=True), 1)
    }


def _password() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
