"""python -m training.camps STEP FOLDER, for the steps render and train in turn. FOLDER needs 1.7 GB."""

from training.camps.scenes import photos
from training.steps import render_or_train

CAMPS = 12_000

render_or_train(__doc__, lambda: [photo for seed in range(CAMPS) for photo in photos(seed)], "training.camps.lessons")
