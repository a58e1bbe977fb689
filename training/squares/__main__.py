"""python -m training.squares STEP FOLDER, for the steps render and train in turn. FOLDER needs 2.4 GB."""

import argparse
import pickle
from pathlib import Path

import cv2

from training.squares.scenes import scene

ROUGH, CRISP, SNUG = 5_000, 3_500, 3_500  # scenes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("render", "train"))
    parser.add_argument("folder", type=Path, help="for the scenes")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    stored = options.folder / "scenes.pickle"
    if options.step == "render":
        options.folder.mkdir(parents=True, exist_ok=True)
        with stored.open("wb") as file:
            seeds = range(ROUGH + CRISP + SNUG)
            pickle.dump([scene(seed, crisp=seed >= ROUGH, snug=seed >= ROUGH + CRISP) for seed in seeds], file)
        return
    from training.squares.lessons import train  # only this needs PyTorch

    with stored.open("rb") as file:
        train(pickle.load(file))


main()
