import pytest

from companion.errors import Refused


def stored(host):
    return host.journal.game(host.view["game"]["id"]).setup.fields


def pieces(host):
    return {(piece["name"], piece["site"]) for piece in host.view["game"]["pieces"]}


def test_barricade_takes_names_seating_pawns_and_who_begins(desk, host):
    draft = desk.start({"game": "barricade", "watched": False})
    red, green, yellow, blue = draft["seats"]
    seats = [blue | {"name": "Léa"}, red, green | {"playing": False}, yellow]
    desk.begin(draft["id"], {"seats": seats, "pawns": 3, "first": "red"})
    game = host.view["game"]
    assert (game["players"], game["names"], game["waiting"]) == (["red", "yellow", "blue"], {"blue": "Léa"}, "throw")
    assert (stored(host)["camps"], stored(host)["pawns"]) == (["red", None, "yellow", "blue"], 3)


def test_the_next_setup_remembers_the_names(desk):
    draft = desk.start({"game": "barricade", "watched": False})
    desk.begin(draft["id"], {"seats": [seat | {"name": seat["colour"][0]} for seat in draft["seats"]]})
    assert [seat["name"] for seat in desk.start(draft)["seats"]] == ["r", "g", "y", "b"]


def test_barricade_is_picked_up_once_the_box_holds_its_pieces(desk, host):
    draft = desk.start({"game": "barricade", "watched": False})
    table = draft["pieces"] | {"c1": "red", "d5": "barricade"}
    with pytest.raises(Refused) as refusal:
        desk.begin(draft["id"], {"under_way": True, "pieces": table})
    assert [problem["code"] for problem in refusal.value.facts["problems"]] == ["too-many-pieces"]
    desk.begin(draft["id"], {"under_way": True, "pieces": table | {"a3": "blue"}, "first": "yellow"})
    assert pieces(host) >= {("red", "c1"), ("blue", "a3"), ("barricade", "d5")}
    assert host.view["game"]["player"] == "yellow"


def test_a_drawn_layout_is_stored_and_can_be_chosen_again(desk, host):
    draft = desk.start({"game": "barricade", "watched": False})
    sites = draft["drawing"]["sites"]
    sketch = draft["drawing"] | {"sites": sites | {"e5": sites["e5"] | {"shows": "barricade"}}}
    key = desk.keep(draft["id"], {"sketch": sketch, "name": "Oak"})["set"]
    assert [(each["id"], each["name"]) for each in desk.sets()] == [(key, "Oak")]
    draft = desk.look(desk.start(draft)["id"], {"set": key})
    desk.begin(draft["id"], {})
    assert ("barricade", "e5") in pieces(host)


def test_a_drawing_replaces_only_the_set_that_the_same_draft_made(desk):
    def keep_with(draft, link):
        sketch = draft["drawing"] | {"links": [*draft["drawing"]["links"], link]}
        return desk.keep(draft["id"], {"sketch": sketch, "name": "Ours"})

    first = keep_with(keep_with(desk.start({"game": "roulapik", "watched": False}), ["f1", "f3"]), ["f1", "f4"])
    assert [each["name"] for each in desk.sets()] == ["Ours"]
    keep_with(desk.look(desk.start(first)["id"], {"set": first["set"]}), ["f1", "f6"])
    assert sorted(each["name"] for each in desk.sets()) == ["Ours", "Ours 2"]


def test_an_unplayable_course_is_pointed_at_and_not_kept(desk):
    draft = desk.start({"game": "roulapik", "watched": False})
    sketch = draft["drawing"] | {"links": [link for link in draft["drawing"]["links"] if "house" not in link]}
    faults = desk.change(draft["id"], {"sketch": sketch})["faults"]
    assert faults == [{"code": "lone-clearing", "sites": ["house"]}, {"code": "house-out-of-reach", "sites": ["house"]}]
    for action in (desk.keep, desk.begin):
        with pytest.raises(Refused, match="not ready"):
            action(draft["id"], {"name": "Ours"} if action == desk.keep else {})
    assert desk.sets() == []


def test_a_team_has_its_people_handicaps_and_fox(desk, host):
    draft = desk.start({"game": "roulapik", "watched": False})
    people = [{"name": "Papa", "handicap": "flick"}, {"name": "", "handicap": None}, {"name": "Léa", "handicap": None}]
    desk.begin(draft["id"], {"team": "green", "people": people, "first": "Léa", "fox_start": "f3", "fox_steps": 3})
    wanted = {"mode": "coop", "people": ["Léa", "Papa"], "handicaps": {"Papa": "flick"}, "fox_steps": 3}
    assert stored(host).items() >= wanted.items()
    assert pieces(host) == {("green", "start"), ("fox", "f3")}


def test_a_race_is_picked_up_where_its_hedgehogs_are_pointed_out(desk, host):
    draft = desk.start({"game": "roulapik", "watched": False})
    x, y = draft["drawing"]["sites"]["c6"]["at"]
    changes = {"mode": "race", "under_way": True, "samples": {"red": [x + 9, y]}, "pile": {"leaf": 2}, "first": "blue"}
    desk.begin(draft["id"], changes)
    game = host.view["game"]
    assert (game["players"], game["player"], game["pile"]) == (["red", "blue"], "blue", {"leaf": 2})
    assert pieces(host) == {("red", "c6"), ("blue", "start")}
