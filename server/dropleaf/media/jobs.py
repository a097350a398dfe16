"""Decoding runs in a process of its own, so no table pauses, its memory is given back, and a crash stops only it."""

import asyncio
import logging
import re
import sys
from asyncio.subprocess import PIPE
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Model, Name
from dropleaf.media.errors import bad_file
from dropleaf.tabletop.maps import NewMap

log = logging.getLogger(__name__)

_LONGEST_SECONDS = 300


class Job(Model):
    use: Literal["map", "token", "handout"]
    source: str
    target: str
    filename: str
    longest_side: int


class Reply(Model):
    map: NewMap | None = None
    code: str = ""
    problem: str | None = None


async def run_job(job: Job) -> Reply:
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", "dropleaf.media.converting", stdin=PIPE, stdout=PIPE, stderr=PIPE
    )
    try:
        output, errors = await asyncio.wait_for(process.communicate(job.model_dump_json().encode()), _LONGEST_SECONDS)
    except TimeoutError:
        output, errors = b"", b"it took too long"
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode or not output:
        log.error("Reading an upload failed with status %s: %s", process.returncode, errors.decode(errors="replace"))
        raise bad_file("The server could not read that file. Export it again, smaller if you can.")
    reply = Reply.model_validate_json(output)
    if reply.problem:
        raise Refusal(reply.problem, code=reply.code)
    return reply


def title_of(filename: str, otherwise: str) -> str:
    stem = re.sub(r"\.\w{1,6}$", "", re.split(r"[/\\]", filename)[-1])
    try:
        return str(TypeAdapter(Name).validate_python(stem.replace("_", " ")[:80]))
    except ValidationError:
        return otherwise
