"""The slow work on an upload, which `run_job` hands to a process of its own: `python -m dropleaf.media.converting`."""

import os
import sys
from pathlib import Path

from dropleaf.engine.errors import Refusal
from dropleaf.media.errors import cannot_save, too_large
from dropleaf.media.folder import content_name
from dropleaf.media.grids import guess_grid
from dropleaf.media.jobs import Job, Reply, title_of
from dropleaf.media.pictures import open_picture, save_shrunk
from dropleaf.media.sniffing import head_of, is_picture
from dropleaf.media.tiling import write_tiles
from dropleaf.media.uvtt import read_uvtt
from dropleaf.tabletop.maps import MapFile, NewMap, span

_SIDES = {"token": 512, "handout": 2560}


def convert_map(job: Job) -> NewMap:
    source, name = Path(job.source), title_of(job.filename, "Map")
    if is_picture(head_of(source)):
        picture = open_picture(source, job.longest_side)
        size, left, top = guess_grid(picture, job.filename)
        (left, columns), (top, rows) = span(picture.width, size, left), span(picture.height, size, top)
        found = NewMap(name=name, columns=columns, rows=rows, pixels_per_cell=size, left=left, top=top)
    else:
        found, squares_across, content = read_uvtt(source.read_bytes(), name)
        if not content:
            return found
        (source := source.with_name("embedded")).write_bytes(content)
        del content
        picture = open_picture(source, job.longest_side)
        found.pixels_per_cell = picture.width / squares_across  # People shrink the picture and leave the figure.
    levels = write_tiles(picture, source, target := Path(job.target))
    found.picture = MapFile(file=content_name(target, "zip"), width=picture.width, height=picture.height, levels=levels)
    return found


def work(job: Job) -> Reply:
    try:
        if job.use == "map":
            return Reply(map=convert_map(job))
        save_shrunk(open_picture(Path(job.source), job.longest_side), _SIDES[job.use], Path(job.target))
        return Reply()
    except Refusal as error:
        refusal = error
    except OSError as error:
        refusal = cannot_save(error)
    except MemoryError:
        refusal = too_large("The server has too little memory for that picture. Export it smaller, and try again.")
    return Reply(code=refusal.code, problem=refusal.message)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)  # Tables at play come first.
    sys.stdout.buffer.write(work(Job.model_validate_json(sys.stdin.buffer.read())).model_dump_json().encode())
