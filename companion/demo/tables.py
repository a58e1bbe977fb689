"""Simulated tables for the games' layouts, and what a player would tell the phone about them."""

from typing import Any

from companion.games.barricade.layout import CLASSIC, Layout
from companion.games.protocol import Json
from hardware.simulator.barricade.artwork import Plan
from hardware.simulator.barricade.table import BarricadeTable
from hardware.simulator.geometry import Point
from hardware.simulator.roulapik.table import FOX, RoulapikTable
from hardware.simulator.table import Table

FINGERTIP = 4  # millimetres of table by which a tap may miss
TAPPED_SQUARES = ("a1", "q1", "a13", "q13")


def barricade_table(layout: Layout = CLASSIC, **options: Any) -> BarricadeTable:
    squares = {name: (column, -row) for name, (column, row) in layout.squares.items()}
    return BarricadeTable(
        Plan(squares, layout.links, sorted(layout.barricades), layout.goal, layout.entries), **options
    )


def tap(table: Table, point: Point, height: float = 0) -> list[int]:
    return [round(value) for value in table.pixel(table.near(point, FINGERTIP), height)]


def barricade_taps(table: BarricadeTable) -> Json:
    return {"camps": list(table.camps), "taps": {name: tap(table, table.where(name)) for name in TAPPED_SQUARES}}


def roulapik_taps(table: RoulapikTable) -> Json:
    things = table.scene.things
    tokens = {name.split()[0]: tap(table, things[name].at) for name in table.tokens if name in things}
    animals = {name: tap(table, things[name].at, 10) for name in (*table.colours, FOX) if name in things}
    return {
        "clearings": {
            name: {"at": tap(table, table.where(name)), "shows": clearing.shows}
            for name, clearing in table.clearings.items()
        },
        "paths": [list(path) for path in table.paths],
        "samples": tokens | animals,
    }
