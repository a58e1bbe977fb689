"""`python -m vision.training pieces`: trains a network, writes it into `vision/`, and records how in the manifest."""

import argparse
import hashlib
import json
import math
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch

from vision.training.fitting import fit
from vision.training.lessons.dice import DiceLesson
from vision.training.lessons.heaps import HeapsLesson
from vision.training.lessons.pieces import PiecesLesson
from vision.training.lessons.squares import SquaresLesson
from vision.training.lessons.tokens import TokensLesson
from vision.training.networks import blend, export, resume
from vision.training.render.atlas import Atlas
from vision.training.render.camera import Camera
from vision.training.scenes import dice, heaps, pieces, tokens
from vision.training.stream import DEVICE, Batch, Inventor, batches

VISION = Path(__file__).parents[1]
SOURCES = "SOURCES.txt"  # in a folder of photos: a line for each source, with its licence


class Course(NamedTuple):
    invent: Inventor
    lesson: Callable[[], PiecesLesson | SquaresLesson | TokensLesson | HeapsLesson | DiceLesson]
    folder: str  # where its networks go, within vision/
    has_tokens: bool = False


COURSES = {
    "pieces": Course(pieces.invent, PiecesLesson, "."),
    "squares": Course(pieces.invent_boards, SquaresLesson, "barricade"),
    "tokens": Course(tokens.invent, TokensLesson, "roulapik", True),
    "heaps": Course(heaps.invent, HeapsLesson, "roulapik/heaps", True),
    "dice": Course(dice.invent, DiceLesson, "dice"),
}


def main(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    course = COURSES[options.course]
    sources = (options.photos / SOURCES).read_text().splitlines() if options.photos else []
    photos = (
        [np.asarray(cv2.imread(str(path))) for path in sorted(options.photos.glob("*.jpg"))] if options.photos else []
    )
    variants = options.variants
    atlas = Atlas(np.random.default_rng(options.seed), variants, 3 * variants * course.has_tokens, photos)
    stream = batches(course.invent, atlas, options.seed, options.batch, options.workers)
    torch.manual_seed(options.seed)
    torch.backends.cudnn.benchmark = True
    first = next(stream)  # compiles the tracer, which is not counted as training
    if options.preview:
        _preview(first, options.preview)
        return
    lesson = course.lesson()
    starts = dict(zip(lesson.networks, options.start, strict=False))
    for name, path in starts.items():
        resume(lesson.networks[name], path)
    earlier = {
        name: {"started_from": json.loads(path.with_suffix(".json").read_text())} for name, path in starts.items()
    }
    lesson.to(DEVICE)(first)
    record = {
        "command": shlex.join(["python", "-m", "vision.training", *arguments]),
        "seed": options.seed,
        "machine": torch.cuda.get_device_name() if torch.cuda.is_available() else "CPU",
        "sources": ["Scenes invented and traced by vision/training", *sources],
    }
    for steps, networks in fit(lesson.networks, lesson, stream, options.seconds, options.pace):
        for name, network in networks.named_children():
            path = options.out / course.folder / f"{name}.onnx"
            path.parent.mkdir(parents=True, exist_ok=True)
            export(network, path)
            if options.blend and name in starts:
                blend(path, starts[name])
            _record(path, record | {"steps": steps} | earlier.get(name, {}))


def _record(path: Path, record: dict[str, object]) -> None:
    record["sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()
    path.with_suffix(".json").write_text(json.dumps(record, indent=2, ensure_ascii=False) + "\n")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m vision.training", description="Trains the networks of vision/.")
    parser.add_argument("course", choices=COURSES)
    parser.add_argument("--seconds", type=float, default=600, help="how long to train")
    parser.add_argument("--pace", type=float, default=1, help="of the learning rates; lower it with --start")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--batch", type=int, default=48, help="samples in each step")
    parser.add_argument("--variants", type=int, default=300, help="of each family of shapes")
    parser.add_argument("--workers", type=int, default=4, help="processes that invent scenes")
    parser.add_argument("--photos", type=Path, help=f"a folder of JPEG pictures to print on tables, with a {SOURCES}")
    parser.add_argument("--start", type=Path, nargs="+", default=[], metavar="ONNX", help="go on from these networks")
    parser.add_argument("--blend", action="store_true", help="average the result with them; they must be copies")
    parser.add_argument("--out", type=Path, default=VISION, help="write the networks here instead")
    parser.add_argument("--preview", type=Path, metavar="FILE", help="only draw one batch, as a picture")
    return parser


def _preview(batch: Batch, path: Path) -> None:
    shots = Camera(batch.light, 1).shoot(batch.light).permute(0, 2, 3, 1).byte().cpu().numpy()
    across = math.gcd(len(shots), 12)
    cv2.imwrite(str(path), np.concatenate([np.hstack([*row]) for row in shots.reshape(-1, across, *shots.shape[1:])]))


if __name__ == "__main__":
    main(sys.argv[1:])
