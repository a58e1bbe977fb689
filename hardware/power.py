"""Switches the Pi off, from a service that has no right to."""

import logging
import os
from pathlib import Path

REQUEST = "shut-down"  # systemd/tabletop-companion-poweroff.path waits for this file

log = logging.getLogger(__name__)


def shut_down() -> bool:
    """Asks systemd to power off, and says whether it could ask. Outside the unit nothing happens."""
    folder = os.environ.get("RUNTIME_DIRECTORY")
    if not folder:
        log.warning("Only the installed service can switch this computer off.")
        return False
    try:
        Path(folder, REQUEST).touch()
    except OSError as error:
        log.warning("Cannot ask for a shutdown: %s", error)
        return False
    return True
