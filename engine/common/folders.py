"""Where saved data lives."""

import os
from pathlib import Path

_APP = "blackjack-tui"


def _moved_home() -> Path | None:
    home = os.environ.get("BLACKJACK_TUI_HOME")
    return Path(home).expanduser() if home else None


def database_path() -> Path:
    import platformdirs  # here, since most commands load rules and need no folder

    return (_moved_home() or platformdirs.user_data_path(_APP, False)) / "progress.sqlite3"


def agents_path(database: Path) -> Path:
    return database.with_name("agents")


def config_path() -> Path:
    import platformdirs

    return (_moved_home() or platformdirs.user_config_path(_APP, False)) / "config.toml"


def tables_path() -> Path:
    return config_path().with_name("tables.json")
