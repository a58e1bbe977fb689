"""Tells systemd that the service is up, and that its loop still turns."""

import logging
import os
import socket
import time
from collections.abc import Callable, Mapping

PINGS_PER_TIMEOUT = 10  # leaves nine tenths of the timeout for one slow turn of the loop

log = logging.getLogger(__name__)


class Watchdog:
    """Speaks sd_notify(3). Outside systemd it does nothing."""

    def __init__(self, environment: Mapping[str, str] = os.environ, clock: Callable[[], float] = time.monotonic):
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        timeout = environment.get("WATCHDOG_USEC", "")
        watched = timeout.isdecimal() and environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        self._interval = int(timeout) / 1e6 / PINGS_PER_TIMEOUT if watched else None
        self._clock = clock
        self._due = clock()

    def ready(self) -> None:
        self._send("READY=1")

    def feed(self) -> None:
        """Call it from the loop that is being guarded, on every turn, with or without a camera."""
        if self._interval and (now := self._clock()) >= self._due:
            self._due = now + self._interval
            self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notifier:
                notifier.settimeout(0.5)
                notifier.sendto(message.encode(), self._address)
        except OSError as error:
            log.warning("Cannot tell systemd %s: %s", message, error)
