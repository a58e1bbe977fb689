"""The game at the table now: a match whose every call is written to the journal before anyone sees it."""

import logging

from companion.errors import CompanionError, Refused
from companion.games.protocol import Json
from companion.journal.journal import Journal
from companion.match import Match, WrongCamera
from companion.referee.base import Command
from companion.referee.calls import Call
from companion.reports.recorder import Recorder
from companion.setups import Setup
from vision.protocol import Image, VisionError

log = logging.getLogger(__name__)

RECENT_CALLS = 40
TROUBLE_SECONDS = 3
WITH_PHOTOS = ("foul", "unsure")
NEW_POSITION = ("turn", "undo", "position")


class Sitting:
    def __init__(self, journal: Journal, game: int, match: Match) -> None:
        self.id = game
        self.match = match
        self.recorder = Recorder(match)
        self._journal = journal
        self._misfit = False
        self._untroubled_at = match.referee.now
        self._unkept: list[Call] = []

    @classmethod
    def resume(cls, journal: Journal) -> "Sitting | None":
        """The newest game. Without its checkpoint vision starts from the photo; without that, players tap."""
        for stored in journal.games(1):
            calls, photo = journal.calls(stored.id), journal.setup_photo(stored.id)
            for picture, checkpoint in ((photo, journal.checkpoint(stored.id)), (photo, None), (None, None)):
                try:
                    return cls(journal, stored.id, Match(Setup(stored.setup.fields, picture), calls, checkpoint))
                except (CompanionError, VisionError, LookupError, ValueError) as error:
                    log.warning("Game %d cannot be resumed in full: %s", stored.id, error)
        return None

    @property
    def trouble(self) -> str | None:
        """Why the camera cannot follow the game. A hand that pauses over the board is not worth a light."""
        if self._misfit:
            return "camera-changed"
        reader, now = self.match.reader, self.match.referee.now
        return reader.trouble if reader and now - self._untroubled_at >= TROUBLE_SECONDS else None

    def see(self, image: Image | None, time: float) -> list[Call]:
        try:
            # Nobody needs a finished game watched, and the table may be in use for anything.
            calls = self.match.see(None if self.match.referee.ending else image, time)
        except WrongCamera:
            self._misfit = True
            return []
        self._misfit = False
        reader, referee = self.match.reader, self.match.referee
        if not (reader and reader.trouble) or referee.ending or referee.pause:
            self._untroubled_at = time
        self._record(calls)
        self.recorder.saw(called=bool(calls))
        return calls

    def obey(self, command: Command) -> list[Call]:
        """The command names the `game` and `revision` that its sender saw, so a stale or repeated one is refused."""
        if not isinstance(command.get("command"), str):
            raise Refused("bad-command", reason="`command` must name a command")
        if (command.get("game"), command.get("revision")) != (self.id, self.match.referee.revision):
            raise Refused("stale")
        order = {key: value for key, value in command.items() if key not in ("game", "revision")}
        calls = self.match.obey(order)
        self._record(calls)
        self.recorder.obeyed(order)
        return calls

    def keep_up(self) -> None:
        """The slower writes, which can wait until the calls have been shown."""
        events, self._unkept = {call.event for call in self._unkept}, []
        if events.intersection(NEW_POSITION):
            checkpoint = self.match.reader.checkpoint() if self.match.reader else {}
            self.recorder.cut(checkpoint)
            if checkpoint:
                self._journal.save_checkpoint(self.id, checkpoint)
        if events & {"end", "abandoned"}:
            self._journal.back_up()

    def view(self) -> Json:
        setup, calls = self.match.setup, self.match.calls
        first = max(0, len(calls) - RECENT_CALLS)
        return self.match.referee.status() | {
            "id": self.id,
            "game": setup.game,
            "players": list(setup.players),
            "names": setup.fields["names"],
            "watched": self.match.reader is not None,
            "turns": len(self.match.referee.turns),
            "calls": [call.as_json() | {"number": number} for number, call in enumerate(calls[first:], first + 1)],
        }

    def _record(self, calls: list[Call]) -> None:
        if not calls:
            return
        match = self.match
        self._journal.record(self.id, match.calls, len(calls))
        self._unkept += calls
        for number, call in enumerate(calls, len(match.calls) - len(calls) + 1):
            if call.event in WITH_PHOTOS and match.picture is not None and match.accepted_picture is not None:
                self._journal.add_photo(self.id, number, "before", match.accepted_picture)
                self._journal.add_photo(self.id, number, "after", match.picture)
