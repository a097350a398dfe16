"""A save point's content: one gzipped JSON file, kept among the table's media."""

import gzip
import hashlib
import zlib

import orjson

from dropleaf.disk import write_whole
from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Json
from dropleaf.media.folder import MediaFolder

FORMAT = 1
_MOST_BYTES = 256 * 2**20


def write_save(media: MediaFolder, table: str, entities: dict[str, Json]) -> str:
    content = gzip.compress(orjson.dumps({"format": FORMAT, "entities": entities}), 3, mtime=0)
    write_whole(media.path(table, name := f"{hashlib.sha256(content).hexdigest()}.save"), content)
    return name


def read_save(media: MediaFolder, table: str, name: str) -> dict[str, Json]:
    try:
        with gzip.open(media.path(table, name)) as file:
            saved = orjson.loads(file.read(_MOST_BYTES))
        if saved["format"] > FORMAT:
            raise Refusal("That save point is from a newer Dropleaf. Upgrade this one to return to it.")
        return {entity["id"]: entity for entity in saved["entities"].values() if entity["kind"]}
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError):
        raise Refusal("The file of that save point is missing or damaged, so nothing was changed.") from None
