"""The ssh server, on a thread of its own. It lets in a seat's password and a terminal, no more."""

import asyncio
import hmac
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import asyncssh

from command.base.atomic import replacing
from command.base.errors import InputError
from command.ui.hosting.line import Budget, Line
from command.ui.storage.folders import data_folder

MOST_CONNECTIONS, MOST_LOGGING_IN = 24, 6  # in all; and from one address, not yet in a seat
MOST_TRIES, MOST_FAILURES = 3, 20  # on one connection; and from one address in a minute
LOGIN_SECONDS = 60  # from connecting to having a terminal
_TYPED_A_SECOND, _TYPED_AT_ONCE = 8_000, 32_000  # bytes
_KEEPALIVE_SECONDS, _PARTING_SECONDS = 10, 1
_HEEDED = ("COLORTERM", "NO_COLOR")  # of his environment


def host_key() -> asyncssh.SSHKey:
    """Made once, and readable only by its owner."""
    path = data_folder() / "host_key"
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            key = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
            with replacing(path, mode=0o600) as file:
                file.write(key)
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        remedy = "If it is damaged, delete it. Guests will then be warned that it has changed."
        raise InputError(f"the host key cannot be used ({error})", str(path), remedy) from None


class Server:
    def __init__(self, passwords: Mapping[str, str], address: str, port: int) -> None:
        """Returns once it is listening. `passwords` are by user."""
        self.passwords, key = passwords, host_key()
        self.fingerprint = key.get_fingerprint()
        self.arrivals: deque[Line] = deque()
        self.callers: set[_Caller] = set()
        self.failures: deque[tuple[float, str]] = deque(maxlen=1_000)  # when, and from where
        self.loop = asyncio.new_event_loop()
        try:
            self._acceptor = self.loop.run_until_complete(self._listen(key, address, port))
        except (OSError, UnicodeError) as error:
            self.loop.close()
            cause = f"cannot listen there ({getattr(error, 'strerror', None) or error})"
            raise InputError(
                cause, f"{address}:{port}", "Choose another port or address."
            ) from None
        self.port: int = self._acceptor.get_port()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()

    def soon(self, call: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # it has been closed
            self.loop.call_soon_threadsafe(call, *arguments)

    def close(self) -> None:
        if not self.loop.is_closed():
            asyncio.run_coroutine_threadsafe(self._part(), self.loop).result()
            self.soon(self.loop.stop)
            self._thread.join()
            self.loop.close()

    async def _listen(self, key: asyncssh.SSHKey, address: str, port: int) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            address,
            port,
            config=None,
            server_factory=lambda: _Caller(self),
            server_host_keys=[key],
            gss_host=None,
            compression_algs=None,
            agent_forwarding=False,
            line_editor=False,
            encoding=None,
            keepalive_interval=_KEEPALIVE_SECONDS,
        )

    async def _part(self) -> None:
        self._acceptor.close()
        deadline = time.monotonic() + _PARTING_SECONDS
        while self.callers and time.monotonic() < deadline:  # for last words to get through
            await asyncio.sleep(0.02)
        for caller in list(self.callers):
            caller.connection.abort()
        await asyncio.sleep(0.02)


class _Caller(asyncssh.SSHServer):
    """One connection. Whatever is not allowed here, such as forwarding, asyncssh refuses."""

    def __init__(self, server: Server) -> None:
        self._server, self._tries, self._has_session = server, 0, False
        self.seated = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        server, self.connection = self._server, conn
        self.address = str((conn.get_extra_info("peername") or ("",))[0])
        waiting = sum(c.address == self.address and not c.seated for c in server.callers)
        full = len(server.callers) >= MOST_CONNECTIONS or waiting >= MOST_LOGGING_IN
        self._timer = server.loop.call_later(0 if full else LOGIN_SECONDS, self._drop_if_idle)
        if not full:
            server.callers.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.callers.discard(self)
        self._timer.cancel()

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        server, now = self._server, time.monotonic()
        lately = sum(where == self.address and now - when < 60 for when, where in server.failures)
        self._tries += 1
        if self._tries > MOST_TRIES or lately >= MOST_FAILURES:
            raise asyncssh.PermissionDenied("Too many wrong passwords. Try again in a minute.")
        wanted = server.passwords.get(username)
        same = hmac.compare_digest(password.strip().encode(), (wanted or "").encode())
        if not (same and wanted):
            server.failures.append((now, self.address))
        return same and bool(wanted)

    def session_requested(self) -> Any:
        had, self._has_session = self._has_session, True
        return not had and _Session(self._server, self)

    def _drop_if_idle(self) -> None:
        if not self.seated:
            self.connection.abort()


class _Session(asyncssh.SSHServerSession[bytes]):
    """A terminal. asyncssh refuses commands and subsystems, since nothing here accepts them."""

    def __init__(self, server: Server, caller: _Caller) -> None:
        self._server, self._caller = server, caller
        self._typing = Budget(_TYPED_A_SECOND, _TYPED_AT_ONCE)
        user, soon = caller.connection.get_extra_info("username"), server.soon
        self._line = Line(user, {}, lambda data: soon(self._write, data), lambda: soon(self._end))

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return not self._caller.seated

    def session_started(self) -> None:
        channel, line = self._channel, self._line
        if (terminal := channel.get_terminal_type()) is None:
            self._write(b"The game needs a terminal. Use ssh -t.\r\n")
            self._end(1)
            return
        given = channel.get_environment()
        line.environment = {"TERM": terminal} | {k: given[k] for k in _HEEDED if k in given}
        line.resize(*channel.get_terminal_size()[:2])
        self._caller.seated = True
        self._server.arrivals.append(line)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._line.resize(width, height)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._typing.spend(len(data)):
            self._line.typed.append(data)
        else:
            self._caller.connection.abort()

    def eof_received(self) -> bool:
        self._line.closed = True
        return True

    def pause_writing(self) -> None:
        self._line.blocked_since = time.monotonic()

    def resume_writing(self) -> None:
        self._line.blocked_since = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._line.closed = True
        self._server.loop.call_later(_PARTING_SECONDS, self._caller.connection.abort)

    def _write(self, data: bytes) -> None:
        with suppress(OSError):  # he has gone
            self._channel.write(data)

    def _end(self, status: int = 0) -> None:
        self._channel.exit(status)
        self._server.loop.call_later(_PARTING_SECONDS, self._caller.connection.abort)
