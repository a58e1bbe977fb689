import json
import random

import numpy as np
import pytest

from companion.errors import Refused, SetupError
from companion.teaching.desk import Desk
from companion.teaching.drafts import Draft, DraftStore

GREY = np.full((60, 80, 3), 120, np.uint8)


def test_a_half_finished_setup_survives_a_restart(desk, host, tmp_path):
    draft = desk.start({"game": "barricade", "watched": False})
    seats = [seat | {"name": "Zoé"} for seat in draft["seats"]]
    draft = desk.change(draft["id"], {"seats": seats, "pawns": 3, "step": "players"})
    assert Desk(host, tmp_path).draft() == draft


def test_only_the_latest_photo_is_kept_and_none_once_the_draft_is_gone(tmp_path):
    store, draft = DraftStore(tmp_path), Draft.blank("roulapik", watched=True)
    store.save(draft.showing(GREY))
    store.save(draft.showing(GREY + 50))
    assert len(list(tmp_path.glob("*.jpg"))) == 1
    assert store.load().photo.mean() == pytest.approx(170, abs=1)
    store.save(None)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("damage", [{"game": "chess"}, {"fields": {"pawns": 4}}, {"photo": "../gone"}, {"id": 7}])
def test_a_damaged_draft_is_dropped(tmp_path, damage):
    DraftStore(tmp_path).save(Draft.blank("barricade", watched=True))
    file = tmp_path / "draft.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | damage))
    assert DraftStore(tmp_path).load() is None


def test_a_newer_draft_is_left_untouched(tmp_path):
    file, store = tmp_path / "draft.json", DraftStore(tmp_path)
    file.write_text('{"format": 2}')
    assert store.load() is None
    store.save(Draft.blank("barricade", watched=True))
    assert file.read_text() == '{"format": 2}'


def test_a_disk_that_takes_nothing_keeps_nobody_from_playing(host, tmp_path):
    (tmp_path / "blocked").write_text("a file where the folder should be")
    desk = Desk(host, tmp_path / "blocked")
    draft = desk.start({"game": "roulapik", "watched": False})
    sketch = draft["drawing"] | {"links": [*draft["drawing"]["links"], ["c1", "c2"]]}
    assert desk.keep(draft["id"], {"sketch": sketch, "name": "Ours"})["unsaved"] == "set-not-saved"
    assert desk.begin(draft["id"], {}) == host.view["game"]["id"]


def test_a_stale_screen_or_a_second_tap_changes_nothing(desk, host):
    old = desk.start({"game": "barricade", "watched": False})["id"]
    new = desk.start({"game": "roulapik", "watched": False})["id"]
    with pytest.raises(Refused, match="stale draft"):
        desk.begin(old, {})
    game = desk.begin(new, {})
    with pytest.raises(Refused, match="stale draft"):
        desk.begin(new, {})
    assert (host.view["game"]["id"], desk.draft()) == (game, None)


@pytest.mark.parametrize("game", ["barricade", "roulapik"])
def test_any_change_is_taken_whole_or_refused_whole(desk, game):
    chance, first = random.Random(3), desk.start({"game": game, "watched": False})
    junk = [
        None,
        True,
        3,
        "x",
        "red",
        "race",
        [],
        [1, 2],
        {},
        {"fox": [9, 9]},
        {"zz": "red"},
        {"sites": {}, "links": []},
    ]
    names = [*Draft.blank(game, watched=False).fields, "unknown"]
    begun = 0
    for _ in range(150):
        before = desk.draft() if desk.draft() and chance.random() < 0.8 else desk.start(first)
        action = chance.choice([desk.change, desk.change, desk.look, desk.begin, desk.take_photo])
        try:
            action(before["id"], {chance.choice(names): chance.choice(junk), "under_way": chance.random() < 0.5})
        except (Refused, SetupError):
            assert desk.draft() == before
        begun += desk.draft() is None
    assert begun
