import os
import socket
import tempfile
from contextlib import suppress

import pytest

from hardware.watchdog import Watchdog


@pytest.fixture(params=["path", "abstract"])
def systemd(request):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        address = f"{folder}/notify" if request.param == "path" else f"@{folder}"
        listener.bind(address.replace("@", "\0"))
        listener.setblocking(False)
        yield listener, {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "10000000"}


def heard(listener):
    messages = []
    with suppress(BlockingIOError):
        while True:
            messages.append(listener.recv(100).decode())
    return messages


def test_readiness_then_a_ping_a_second_however_often_it_is_fed(systemd):
    listener, environment = systemd
    watchdog = Watchdog(environment, clock=(tick / 8 for tick in range(99)).__next__)
    watchdog.ready()
    for _ in range(24):
        watchdog.feed()
    watchdog.stopping()
    assert heard(listener) == ["READY=1", *["WATCHDOG=1"] * 3, "STOPPING=1"]


@pytest.mark.parametrize("change", [{"WATCHDOG_USEC": ""}, {"WATCHDOG_PID": str(os.getpid() + 1)}])
def test_no_pings_when_another_process_or_none_is_watched(systemd, change):
    listener, environment = systemd
    watchdog = Watchdog(environment | change)
    watchdog.ready()
    watchdog.feed()
    assert heard(listener) == ["READY=1"]


def test_a_socket_that_has_gone_is_only_a_warning(tmp_path, caplog):
    Watchdog({}).ready()
    assert not caplog.text
    Watchdog({"NOTIFY_SOCKET": str(tmp_path / "gone")}).ready()
    assert "READY=1" in caplog.text
