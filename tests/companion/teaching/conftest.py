import pytest

from companion.host import Host
from companion.journal.journal import Journal
from companion.teaching.desk import Desk
from hardware.cameras.protocol import CameraError, Frame
from hardware.panel import Panel


class StillCamera:
    picture = None

    def open(self):
        pass

    def close(self):
        pass

    def read(self):
        if self.picture is None:
            raise CameraError("there is no camera")
        return Frame(self.picture, 0.0)


@pytest.fixture
def camera():
    return StillCamera()


@pytest.fixture
def host(camera, tmp_path):
    with Journal(tmp_path) as journal, Panel() as panel:
        yield Host(camera, journal, panel)


@pytest.fixture
def desk(host, tmp_path):
    return Desk(host, tmp_path)


@pytest.fixture
def show(camera, host):
    """Puts a picture under the camera."""

    def show(picture):
        camera.picture = picture
        host.step()

    return show
