import os

import cv2

from companion.cli.main import main
from tests.vision.dice.drawing import table, with_die, with_finger


def save(path, image):
    path.write_bytes(cv2.imencode(".png", image)[1].tobytes())
    return str(path)


def test_prints_each_path_as_given_with_its_faces(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    image = with_die(with_die(table(), 4, (90, 80)), 6, (300, 200), turn=0)
    save(tmp_path / "two dice.png", with_finger(image, (326, 200)))
    save(tmp_path / "none.png", table())
    assert main(["read-dice", "./two dice.png", "none.png"]) == 0
    assert capfd.readouterr().out == "./two dice.png\t4 ?\nnone.png\t\n"


def test_reports_bad_files_and_reads_the_others(tmp_path, capfd):
    (tmp_path / "notes.jpg").write_text("not a picture")
    good = save(tmp_path / "good.png", with_die(table(), 2, (90, 80)))
    assert main(["read-dice", str(tmp_path / "missing.jpg"), str(tmp_path / "notes.jpg"), good]) == 1
    out, err = capfd.readouterr()
    assert out == f"{good}\t2\n"
    missing, notes = err.splitlines()
    assert "missing.jpg: No such file" in missing
    assert "notes.jpg is not a whole JPEG or PNG" in notes


def test_a_name_that_is_not_utf8_comes_back_unchanged(tmp_path, capfdbinary):
    name = save(tmp_path / os.fsdecode(b"d\xe9.png"), table())
    assert main(["read-dice", name]) == 0
    assert capfdbinary.readouterr().out.endswith(b"d\xe9.png\t\n")
