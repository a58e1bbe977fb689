from unittest.mock import Mock

import pytest

from hardware.cameras.faults import CameraBusy, CameraMissing
from hardware.cameras.live import FirstPresent, live_camera
from hardware.cameras.pi import PiCamera
from hardware.cameras.usb import UsbCamera


@pytest.mark.parametrize(
    ("source", "kind"), [("auto", FirstPresent), ("pi", PiCamera), ("usb", UsbCamera), ("/dev/video2", UsbCamera)]
)
def test_the_setting_chooses(source, kind):
    assert isinstance(live_camera(source, frame_rate=10, mains_hz=50), kind)


def test_auto_prefers_the_pi_camera_and_chooses_anew_each_time():
    pi, usb = Mock(), Mock()
    pi.open.side_effect = [CameraMissing("no module"), CameraMissing("no module"), CameraBusy("busy"), None]
    usb.open.side_effect = [CameraMissing("no webcam"), None]
    camera = FirstPresent([pi, usb])
    with pytest.raises(CameraMissing, match="no module; no webcam"):
        camera.open()
    camera.open()
    assert camera.read() is usb.read()
    with pytest.raises(CameraBusy):
        camera.open()
    camera.open()
    assert camera.read() is pi.read()
