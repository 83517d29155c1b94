"""The watcher's own log, as text or as one JSON object a line. Both mask secrets."""

import json
import logging

from disco_bus.model.log_writer import LogWriter
from disco_bus.model.masking import masked
from disco_bus.model.times import iso, millis


class MaskingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return masked(super().format(record))


class _AsJson(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": iso(millis(record.created)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": masked(record.getMessage()).rstrip("\n"),
        }
        if record.exc_info:
            line["traceback"] = masked(self.formatException(record.exc_info))
        return json.dumps(line)


def log_to_stdout(as_json: bool) -> LogWriter:
    handler = LogWriter(1)
    handler.setFormatter(_AsJson() if as_json else MaskingFormatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("disco_bus").setLevel(logging.INFO)
    return handler
