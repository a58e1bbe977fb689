import json
from pathlib import Path

import numpy as np
import pytest

import vision
from vision import detection
from vision.barricade import classifier
from vision.dice import networks as dice
from vision.inference import load_network
from vision.roulapik import spotting, tones

torch = pytest.importorskip("torch", reason="the `training` extra is not installed")

from vision.training.__main__ import COURSES, main  # noqa: E402
from vision.training.lessons import dice as dice_lesson  # noqa: E402
from vision.training.lessons import pieces, squares, tokens  # noqa: E402
from vision.training.networks import blend, export, resume  # noqa: E402

PICTURE, OTHER = np.random.default_rng(0).integers(0, 256, (2, 40, 40, 3), np.uint8)


def batch(picture):
    return torch.from_numpy(picture).permute(2, 0, 1)[None].float()


def answers(path, shown):
    network = load_network(path)
    network.setInput(shown)
    return network.forward()


def test_training_and_reading_prepare_pictures_alike():
    marks, white = np.zeros((40, 40), np.float32), np.array([200, 220, 240], np.float32)
    marks[:10] = detection.NO_REFERENCE
    detection.mark(marks, 20 + 25j)
    toned = [tokens.tones(batch(each), torch.from_numpy(white).view(1, 3, 1, 1)) for each in (PICTURE, OTHER)]
    looks = [each[:32, :32].copy() for each in (PICTURE, OTHER, PICTURE[::-1])]
    pairs = [
        (
            pieces.network_input(batch(PICTURE), batch(OTHER), torch.from_numpy(marks)[None, None]),
            detection.network_input(PICTURE, OTHER, marks)[None],
        ),
        (
            tokens.network_input(*toned),
            spotting.network_input(*(tones.tones(each, white)[None] for each in (PICTURE, OTHER))),
        ),
        (
            squares.network_input(*(batch(each) for each in looks)),
            classifier.network_input(*(each[None] for each in looks)),
        ),
        (dice_lesson.contrast(batch(PICTURE)), dice.contrast(PICTURE).transpose(2, 0, 1)[None]),
        (dice_lesson.standardise(batch(PICTURE)), dice.standardise(PICTURE[None])),
    ]
    for taught, read in pairs:
        np.testing.assert_allclose(taught, read, atol=1e-3)


def test_a_resumed_network_answers_as_the_stored_one():
    shown, network = detection.network_input(PICTURE, OTHER, None)[None], pieces.PiecesLesson().networks["pieces"]
    resume(network, detection.WEIGHTS)
    np.testing.assert_allclose(network(torch.from_numpy(shown)).detach(), answers(detection.WEIGHTS, shown), atol=0.02)


def test_a_blend_answers_halfway_between_two_networks(tmp_path):
    paths, shown = [tmp_path / "new.onnx", tmp_path / "start.onnx"], batch(PICTURE).numpy()
    for path in paths:
        export(torch.nn.Conv2d(3, 2, 3), path)
    halfway = sum(answers(path, shown) for path in paths) / 2
    blend(*paths)
    np.testing.assert_allclose(answers(paths[0], shown), halfway, atol=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("course", COURSES)
def test_a_moment_of_training_writes_networks_that_fit_in_place_of_the_shipped_ones(course, tmp_path):
    main([course, "--seconds=0.01", "--batch=2", "--variants=2", "--workers=0", f"--out={tmp_path}"])
    written = sorted(tmp_path.rglob("*.onnx"))
    assert {path.stem for path in written} == set(COURSES[course].lesson().networks)
    inputs = {"pieces": detection.INPUTS, "squares": 9, "tokens": 6, "heaps": 6, "dice": 3}[course]
    shown = np.ones((1, inputs, 32, 32), np.float32)
    for path in written:
        new, shipped = answers(path, shown), answers(Path(vision.__file__).parent / path.relative_to(tmp_path), shown)
        assert new.shape == shipped.shape and np.isfinite(new).all()
        assert json.loads(path.with_suffix(".json").read_text())["steps"] >= 1
