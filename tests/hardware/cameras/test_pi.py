"""What needs no picamera2. `tests/system/virtual-camera` runs the adapter on the real one."""

import sys

import pytest

from hardware.cameras.faults import CameraMissing
from hardware.cameras.pi import PiCamera, full_view


@pytest.mark.parametrize(
    ("model", "resolution"),
    [
        ("imx219", (3280, 2464)),
        ("imx708", (4608, 2592)),
        ("imx708_wide_noir", (4608, 2592)),
        ("imx477", (4056, 3040)),
        ("ov5647", (2592, 1944)),
        ("imx296", (1456, 1088)),
        ("imx519", (4656, 3496)),
    ],
)
def test_nothing_is_cropped(model, resolution):
    view = full_view(model, resolution)
    mode, (width, height) = view["sensor"]["output_size"], view["size"]
    assert mode in (resolution, (resolution[0] // 2, resolution[1] // 2))  # whole, or binned two by two
    assert width / height == pytest.approx(resolution[0] / resolution[1], rel=0.002)
    assert 1280 <= width <= mode[0] and width % 2 == height % 2 == 0


def test_the_numpy_clash_is_a_missing_camera_and_not_a_crash(tmp_path, monkeypatch):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    with pytest.raises(CameraMissing, match="dtype size changed"):
        PiCamera().open()
