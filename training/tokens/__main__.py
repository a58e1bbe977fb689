"""python -m training.tokens STEP FOLDER, for the steps render and train in turn. FOLDER needs 1 GB."""

import argparse
import pickle
from pathlib import Path

import cv2

from training.tokens.scenes import pair

PAIRS = 12_000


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
            pickle.dump([pair(seed) for seed in range(PAIRS)], file)
        return
    from training.tokens.lessons import train  # only this needs PyTorch

    with stored.open("rb") as file:
        train(pickle.load(file))


main()
