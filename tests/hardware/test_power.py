import re
from pathlib import Path

from hardware.power import shut_down

UNITS = Path(__file__).parents[2] / "systemd"


def setting(unit, key):
    return re.search(rf"^{key}=(.*)", (UNITS / unit).read_text(), re.MULTILINE)[1]


def test_it_leaves_the_file_that_the_path_unit_waits_for(tmp_path, monkeypatch):
    runtime = tmp_path / "run" / setting("tabletop-companion.service", "RuntimeDirectory")
    runtime.mkdir(parents=True)
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(runtime))
    assert shut_down()
    assert (tmp_path / setting("tabletop-companion-poweroff.path", "PathExists").lstrip("/")).exists()


def test_outside_the_unit_nothing_is_switched_off(tmp_path, monkeypatch):
    monkeypatch.delenv("RUNTIME_DIRECTORY", raising=False)
    assert not shut_down()
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path / "gone"))
    assert not shut_down()
