"""The `companion` command, one module a subcommand."""
