"""Pure rules, one folder a game: no clock and no I/O."""
