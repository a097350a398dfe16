"""The server's log: plain lines at a terminal, and JSON lines anywhere else. Neither holds a credential."""

import logging
import re
import sys
from datetime import UTC, datetime

import orjson

# A library may quote a request that it could not read, or an address.
_CREDENTIALS = re.compile(r"(?<=[Bb]earer )[^\s'\"]+|(?<=\b[0-9a-f]{12}\.)[\w-]{32}|(?<=://)[^/\s]*(?=@)")


class _Formatter(logging.Formatter):
    def __init__(self, as_json: bool, host_key: str) -> None:
        super().__init__()
        self._as_json = as_json
        self._host_key = host_key

    def _scrubbed(self, text: str) -> str:
        return _CREDENTIALS.sub("…", text.replace(self._host_key, "…")).encode(errors="replace").decode()

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "table": getattr(record, "table", None),
            "message": self._scrubbed(record.getMessage()),
            "error": self._scrubbed(self.formatException(record.exc_info)) if record.exc_info else None,
        }
        given = {name: value for name, value in fields.items() if value}
        return orjson.dumps(given | {"pid": record.process}).decode() if self._as_json else " ".join(given.values())


def start_logging(host_key: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(not sys.stderr.isatty(), host_key))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("dropleaf").setLevel(logging.WARNING if sys.stderr.isatty() else logging.INFO)
