"""What is in an archive. The manifest is last in the file, so a file that has one was written to its end."""

import re
from typing import Annotated

from pydantic import Field

from dropleaf.engine.model import Model

FORMAT = 1
MANIFEST, ENTITIES, LOG, MESSAGES = "manifest.json", "entities.jsonl", "log.jsonl", "messages.jsonl"
MEDIA = "media/"
MEDIA_NAME = re.compile(r"[0-9a-f]{64}\.[a-z0-9]{1,8}")


class ArchiveManifest(Model):
    format: int = FORMAT
    table: str
    name: str
    ruleset: str
    seq: Annotated[int, Field(ge=1, lt=2**36)]
    at: int  # Milliseconds since 1970.
    whole: bool  # A backup. An export leaves out credentials, and what players keep from the GM.
    plugins: dict[str, str]  # Those that were on, with their versions.
    missing: list[str] = []  # Pictures, sounds and parts of the log whose files were gone.
