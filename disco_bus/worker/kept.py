"""Files for answers that the bus could not take."""

import tempfile
from pathlib import Path

from disco_bus.model.home import Home


def keep(content: bytes, label: str) -> Path:
    """Write a new private file in `<home>/output`."""
    home = Home()
    home.create()
    (folder := home.path / "output").mkdir(mode=0o700, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=folder, prefix=f"{label}-", suffix=".txt", delete=False) as file:
        file.write(content)
    return Path(file.name)
