"""One module for each command, with its `ABOUT`, `EXAMPLE`, `add_arguments` and `run`.

--help imports them all and must be instant, so each imports the engine only inside `run`.
"""
