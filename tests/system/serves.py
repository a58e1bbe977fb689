"""usage: serves.py PORT COMMAND...

Runs an installed `companion run` or `companion demo` until its dashboard shows that it works, then stops it.
"""

import json
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import urlopen

PATIENCE_SECONDS = 120


def get(port, path):
    with urlopen(f"http://127.0.0.1:{port}{path}", timeout=30) as answer:
        return answer.read().decode()


def works(state, command):
    if "demo" in command:
        return state["game"] and state["game"]["turns"] >= 3
    return state["camera"] == "camera-missing"


def main(port, *command):
    deadline = time.monotonic() + PATIENCE_SECONDS
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as product:
        try:
            while True:
                assert product.poll() is None and time.monotonic() < deadline, f"{command} never came to work"
                with suppress(OSError):
                    if works(json.loads(get(port, "/api/state")), command):
                        break
                time.sleep(0.5)
            assert "<html" in get(port, "/")
        finally:
            product.terminate()
    assert product.returncode == 0, f"{command} ended with {product.returncode} on SIGTERM"


if __name__ == "__main__":
    main(*sys.argv[1:])
