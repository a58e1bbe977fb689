"""`companion replay`."""

import argparse
import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from companion.errors import SetupError
from companion.match import Match
from companion.referee.calls import Call
from companion.reports.playback import is_report, play_back
from companion.setups import Setup
from hardware.cameras.video import VideoCamera
from vision.likeness import same_view

FIT_SECONDS = 10
PROGRESS = "{percentage:3.0f}% |{bar}| {n:.0f} of {total:.0f} s of video, {remaining} to go"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", type=Path, metavar="VIDEO", help='a recording, or a file from "This call was wrong"')
    parser.add_argument("--setup", type=Path, metavar="FILE", help="the recording's setup, with its photo beside it")
    parser.add_argument("--json", action="store_true", help="print one JSON event a line")
    parser.epilog = "Frames go in order through the pipeline that runs live. Nothing is stored."


def run(options: argparse.Namespace) -> int:
    calls = play_back(options.video) if is_report(options.video) else _referee(options.video, options.setup)
    for call in calls:
        line = json.dumps(call.as_json()) if options.json else _for_a_person(call)
        if line:
            tqdm.write(line)
    return 0


def _referee(path: Path, setup_path: Path | None) -> Iterator[Call]:
    with closing(VideoCamera(path)) as video:
        video.open()
        if setup_path is None:
            raise SetupError(f"{path} needs its setup: add --setup FILE")
        match = Match.begin(Setup.load(setup_path))
        fits, told = False, 0
        style = PROGRESS if video.duration else None
        with tqdm(total=video.duration, bar_format=style, leave=False, disable=None) as bar:
            while (frame := video.read()) and (fits or frame.time < FIT_SECONDS):
                match.see(frame.image, frame.time)
                bar.update(min(frame.time, video.duration or frame.time) - bar.n)
                fits = fits or _fits(match)
                if fits:
                    yield from match.calls[told:]
                    told = len(match.calls)
        if not fits:
            raise SetupError(f"{setup_path} does not fit {path}: the video shows another table than the setup's photo")


def _fits(match: Match) -> bool:
    picture, photo = match.picture, match.setup.photo
    if match.sighting.reading is None or picture is None or photo is None:
        return False
    return same_view(photo, picture)


def _for_a_person(call: Call) -> str:
    minutes, seconds = divmod(call.time, 60)
    return f"{minutes:3.0f}:{seconds:04.1f}  {call.event} {call.facts}"
