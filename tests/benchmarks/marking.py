"""Marks a referee's calls against what the simulated players really did."""

from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import filterfalse

from companion.referee.calls import TurnPlayed, TurnUndone
from companion.referee.record import GameRecord

# These look just like a move under way, so a reminder that names them is the right call.
GENTLE = ("wrong-distance", "missing-food", "captured-left-on-board", "onto-own-pawn")
GRACE = 1.0  # seconds around a foul in which a call counts as about it


@dataclass
class Marks:
    counts: Counter = field(default_factory=Counter)
    delays: dict = field(default_factory=lambda: {"turn": [], "foul": []})
    errors: list = field(default_factory=list)  # (time, what, event)
    remarks: list = field(default_factory=list)  # the same, for what is no error but could be better

    def add(self, other):
        self.counts += other.counts
        for kind, delays in other.delays.items():
            self.delays[kind] += delays

    def error(self, what, event):
        self.counts[what] += 1
        self.errors.append((event["t"], what, event))

    def remark(self, what, event):
        self.counts[what] += 1
        self.remarks.append((event["t"], what, event))


def mark(truth, calls):
    marks = Marks()
    _mark_turns(marks, truth, calls)
    _mark_fouls(marks, truth, calls)
    _mark_fox(marks, truth, calls)
    played, called = ([sorted(end["winners"]) for end in only("end", events)] for events in (truth, calls))
    if played != called:
        marks.error("wrong end", {"t": truth[-1]["t"], "played": played, "called": called})
    marks.counts.update({"games": 1, "games with no error": not marks.errors})
    return marks


def only(kind, events):
    return [event for event in events if event["event"] == kind]


def gist(turn):
    return tuple(turn.get(fact) for fact in ("player", "from", "to", "barricade", "fox"))


def is_verified(turn):
    return turn.get("verified", True)


def standing_turns(events):
    record = GameRecord()
    for event in events:
        if event["event"] == "turn":
            record.add(TurnPlayed(event["player"], verified=True, details=event))
        elif event["event"] == "undo":
            record.add(TurnUndone())
    return [turn.details for turn in record.turns]


def leaves_a_trace(turn):
    """All do, but for a race's roll that caught nothing."""
    return "roll" in turn or turn["haul"] or turn["fox"] or turn["from"] != turn["to"]


def _mark_turns(marks, truth, calls):
    played, called = ([*filter(leaves_a_trace, standing_turns(events))] for events in (truth, calls))
    empty_rolls = len(standing_turns(truth)) - len(played)
    for call in [*filterfalse(leaves_a_trace, standing_turns(calls))][empty_rolls:]:
        marks.remark("invented empty roll", call)
    marks.counts["turns"] = len(played)
    alignment = SequenceMatcher(None, [*map(gist, played)], [*map(gist, called)], autojunk=False)
    for verdict, first, last, first_call, last_call in alignment.get_opcodes():
        if verdict != "equal":
            marks.counts["wrong but verified"] += sum(map(is_verified, called[first_call:last_call]))
            for turn in played[first:last]:
                marks.error("missed turn", turn)
            for call in called[first_call:last_call][: last - first]:
                marks.remark("called instead", call)
            for call in called[first_call:last_call][last - first :]:
                marks.error("invented turn", call)
            continue
        for index, call in enumerate(called[first_call:last_call], first):
            turn = played[index]
            opens = played[index - 1]["t"] if index else 0
            closes = played[index + 1]["t"] + 3 if index + 1 < len(played) else float("inf")
            unreadable = turn.get("verified") is False and call.get("verified") is False
            if not unreadable and any(turn.get(fact) != call.get(fact) for fact in ("roll", "haul")):
                marks.error("wrong die or haul", turn | {"called": call})
                marks.counts["wrong but verified"] += is_verified(call)
            elif not opens < call["t"] <= closes:
                marks.error("called at the wrong time", turn | {"called": call})
            else:
                marks.counts["turns right"] += 1
                if call.get("verified") is False and not unreadable:
                    marks.remark("unverified", call)
                if turn.get("roll") and turn["to"]:
                    marks.delays["turn"].append(max(0, call["t"] - turn["t"]))


def _mark_fouls(marks, truth, calls):
    unexplained = only("foul", calls) + only("reminder", calls)
    for mistake in only("foul", truth) + only("reminder", truth):
        opens = min(mistake["t"] - GRACE, mistake.get("since", mistake["t"]))
        about = [call for call in unexplained if opens <= call["t"] <= mistake["until"] + GRACE]
        reminders = [call for call in only("reminder", about) if call["code"] == mistake["code"]]
        fouls = only("foul", about)[:1] if mistake["event"] == "foul" else []
        unexplained = [call for call in unexplained if call not in (*reminders, *fouls)]
        if mistake["event"] == "reminder":
            marks.counts.update({"lapses": 1, "lapses reminded": bool(reminders)})
            continue
        marks.counts["fouls"] += 1
        if not (caught := fouls + reminders * (mistake["code"] in GENTLE)):
            marks.error("missed foul", mistake)
            continue
        marks.counts["fouls caught"] += 1
        marks.delays["foul"].append(max(0, min(call["t"] for call in caught) - mistake["t"]))
        if any(call["code"] == mistake["code"] for call in caught):
            marks.counts["fouls named"] += 1
        else:
            marks.remark("misnamed foul", mistake | {"called": caught[0]["code"]})
    for call in only("foul", unexplained):
        marks.error("false foul", call)
    for call in only("reminder", unexplained):
        marks.remark("needless reminder", call)
    for call in only("unsure", calls):
        marks.remark("unsure", call)


def _mark_fox(marks, truth, calls):
    for due in only("fox-due", truth):
        marks.counts["fox moves"] += 1
        shown = [call for call in only("fox-due", calls) if due["t"] <= call["t"] <= due["until"]][-1:]
        if any(call["steps"] == due["steps"] and due["to"][0] in call["to"] for call in shown):
            marks.counts["fox moves signalled"] += 1
        else:
            marks.remark("fox not signalled", due)
