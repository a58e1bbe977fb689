import json

import cv2
import pytest

from companion.cli.main import main
from companion.demo.games import simulate


def record(folder, game):
    performance = simulate(game, 1, size=(1024, 768))
    photo = performance.setup.photo
    cv2.imwrite(str(folder / "setup.jpg"), photo)
    (folder / "setup.json").write_text(json.dumps({**performance.setup.fields, "photo": "setup.jpg"}))
    video = cv2.VideoWriter(str(folder / "video.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, photo.shape[1::-1])
    for _ in range(5):
        video.write(photo)
    video.release()
    return ["inspect", str(folder / "video.avi"), "--setup", str(folder / "setup.json")]


@pytest.mark.parametrize("game", ["barricade", pytest.param("roulapik", marks=pytest.mark.slow)])
def test_each_stage_is_written_as_a_picture(tmp_path, capsys, game):
    assert main([*record(tmp_path, game), "--at", "0:00.5", "--output", str(tmp_path / "stages")]) == 0
    paths = capsys.readouterr().out.splitlines()
    assert paths[0].endswith("1-frame.png") and len(paths) > 3
    assert all(cv2.imread(path).any() for path in paths)


def test_a_moment_after_the_end_is_refused(tmp_path, capsys):
    assert main([*record(tmp_path, "barricade"), "--at", "1:00"]) == 1
    assert "lasts only 1.0 s" in capsys.readouterr().err


@pytest.mark.parametrize("time", ["soon", "nan", "1:-5", "1:2:3"])
def test_a_time_that_is_none_is_refused(capsys, time):
    with pytest.raises(SystemExit):
        main(["inspect", "video.mp4", "--setup", "setup.json", "--at", time])
    assert "is not a time" in capsys.readouterr().err
