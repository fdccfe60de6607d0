"""Runs a game, and exchanges lines of JSON with it."""

import contextlib
import json
import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from typing import IO, Any, NoReturn

Command = Sequence[str | os.PathLike[str]]

_MAX_LINE = 16 << 20  # bytes
_EXIT_WAIT = 2.0  # seconds


class GameError(RuntimeError):
    """The game failed, ended, fell silent or broke the protocol. It has been stopped."""


class GameProcess:
    """A running game. Threads work its pipes, so no call waits longer than the timeout."""

    def __init__(self, command: Command, timeout: float | None) -> None:
        if isinstance(command, str) or not command:
            raise TypeError(f"the command is {command!r}; give a list, such as ['./game', '-gym']")
        words = [os.fspath(word) for word in command]
        self._name = shlex.join(words)
        self._timeout = timeout
        self._closed = False
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._last_logs: deque[str] = deque(maxlen=30)
        try:
            # A session of its own lets close() reach the game behind a launcher like `go run`.
            self._child = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise GameError(f"`{self._name}` could not be started: {error}") from error
        self._logger = threading.Thread(target=self._log, args=[self._child.stderr], daemon=True)
        self._logger.start()
        threading.Thread(target=self._write, args=[self._child.stdin], daemon=True).start()
        threading.Thread(target=self._read, args=[self._child.stdout], daemon=True).start()

    def send(self, message: dict[str, Any]) -> None:
        """Queues a message for the game, and returns at once."""
        if self._closed:
            raise GameError(f"`{self._name}` has been stopped; make a new environment")
        self._requests.put(json.dumps(message, allow_nan=False).encode() + b"\n")

    def receive(self, key: str) -> dict[str, Any]:
        """Waits for the game's next message, which must have the given key."""
        try:
            line = self._replies.get(timeout=self._timeout)
        except queue.Empty:
            self.fail(
                f"sent nothing for {self._timeout} s; "
                "check that it calls gym.Serve, or give a longer timeout"
            )
        if not line:
            self.close()
            self.fail(f"ended with exit status {self._child.returncode}")
        try:
            message = json.loads(line)
        except ValueError:
            message = None
        if isinstance(message, dict) and key in message:
            return message
        if isinstance(message, dict) and "error" in message:
            self.fail(f"failed: {message['error']}")
        self.fail(
            f"printed {line[:200].decode(errors='replace').rstrip()!r} to standard output, "
            "which is for the protocol alone; print to standard error instead"
        )

    def fail(self, what: str) -> NoReturn:
        """Stops the game, and raises a GameError that ends with the last of its log."""
        self.close()
        log = "".join(self._last_logs.copy()).rstrip()
        ending = f"\nIts standard error ended with:\n{log}" if log else ""
        raise GameError(f"`{self._name}` {what}{ending}") from None

    def close(self) -> None:
        """Closes the game's input, which asks it to exit, and kills it if it does not."""
        if self._closed:
            return
        self._closed = True
        self._requests.put(None)
        try:
            self._child.wait(_EXIT_WAIT)
        except subprocess.TimeoutExpired:
            if sys.platform == "win32":
                self._child.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)
            self._child.wait()
        self._logger.join(_EXIT_WAIT)

    def _write(self, pipe: IO[bytes]) -> None:
        # A broken pipe means that the game has ended, which receive() reports.
        with contextlib.suppress(OSError), pipe:
            while (line := self._requests.get()) is not None:
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(_MAX_LINE):
                if not self._closed:
                    self._replies.put(line)
        self._replies.put(b"")

    def _log(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(4096).decode(errors="replace"):
                self._last_logs.append(line)
                with contextlib.suppress(OSError, ValueError):  # our own stderr may be closed
                    sys.stderr.write(line)
