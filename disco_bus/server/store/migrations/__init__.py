"""Numbered migrations. `NNNN_name.sql` is for every engine, and `NNNN_name.<engine>.sql` for one."""

from importlib.resources import files

from disco_bus.model.errors import SetupError


def scripts(engine: str) -> list[str]:
    """The script that leads to each schema version, from version 1 on."""
    by_version: dict[int, str] = {}
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name):
        if file.name.split(".")[1:] in (["sql"], [engine, "sql"]):
            version = int(file.name[:4])
            by_version[version] = by_version.get(version, "") + file.read_text(encoding="utf-8")
    return [by_version[version] for version in range(1, len(by_version) + 1)]


def pending(engine: str, version: int, database: str) -> list[tuple[int, str]]:
    """The steps from `version` to the present. Raises SetupError if the database is newer than this code."""
    steps = list(enumerate(scripts(engine), 1))
    if version > len(steps):
        raise SetupError(
            f"{database} has schema version {version}, and this Disco-Bus knows up to {len(steps)}. Upgrade Disco-Bus."
        )
    return steps[version:]
