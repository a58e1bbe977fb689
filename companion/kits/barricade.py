"""Joins Barricade's rules, referee and reader."""

from companion.games import fields
from companion.games.barricade.options import rules_of
from companion.referee.barricade.referee import BarricadeReferee
from companion.setups import Setup


def complete(setup: Setup) -> Setup:
    return setup


def referee(setup: Setup) -> BarricadeReferee:
    throw_off = fields.flag(setup.fields.get("throw_off", False), "throw_off")
    return BarricadeReferee(rules_of(setup.fields), throw_off=throw_off)
