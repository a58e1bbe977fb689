"""Whether games can be saved, and those already saved are sound. It changes none of them."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from companion.doctor.findings import REINSTALL, Finding, Findings, fail, ok, warn
from companion.files import MEGABYTE
from companion.journal.journal import MIGRATIONS
from companion.settings import Settings

LEAST_FREE_MB = 50


def check_storage(settings: Settings) -> Findings:
    folder = settings.data_folder
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))  # noqa: PTH110
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
            probe.write(bytes(4096))
            os.fsync(probe.fileno())
    except OSError as error:
        yield fail(
            f"games cannot be saved in {folder}: {error.strerror}",
            "Make room, or check `data_folder` and who owns it. A card that has turned read-only is worn out.",
        )
        return
    free = shutil.disk_usage(nearest).free // MEGABYTE
    summary = f"{folder} can be written, and has {free:,} MB free"
    if free < LEAST_FREE_MB:
        yield warn(summary, "Run `sudo apt clean`, delete old games, or lower `photo_budget_mb`.")
    else:
        yield ok(summary)
    if (journal := folder / "journal.sqlite").exists():
        yield _check_journal(journal)
    if damaged := sorted(path.name for path in folder.glob("*.damaged-*.sqlite")):
        yield warn(
            f"a damaged journal was once set aside: {', '.join(damaged)}",
            "Delete it if no games are missing. If it happens again, replace the card and the power supply.",
        )


def _check_journal(path: Path) -> Finding:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as journal:
            if journal.execute("PRAGMA user_version").fetchone()[0] > len(MIGRATIONS):
                return fail("the journal was written by a newer version", f"Run `git pull`. {REINSTALL}")
            (verdict,) = journal.execute("PRAGMA quick_check(1)").fetchone()
            if verdict == "ok":
                return ok(
                    f"the journal is sound (games: {journal.execute('SELECT count(*) FROM games').fetchone()[0]})"
                )
    except sqlite3.Error as error:
        verdict = str(error)
    return warn(f"the journal is damaged: {verdict}", "At the next start it is set aside, and its backup is used.")
