"""What a file is, by its first bytes. Its name and its stated type are never believed."""

import re
from pathlib import Path

from dropleaf.media.errors import bad_file

_PICTURE = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_SOUNDS = {
    "mp3": rb"ID3[\x02-\x04]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
    "ogg": rb"OggS",
    "wav": rb"RIFF....WAVE",
    "flac": rb"fLaC",
    "m4a": rb"....ftyp(M4A |M4B |mp41|mp42|isom|dash)",
    "webm": rb"\x1a\x45\xdf\xa3",
}
# All that is ever served of an upload, by suffix.
MEDIA_TYPES = {"webp": "image/webp", "mp3": "audio/mpeg", "m4a": "audio/mp4"}
MEDIA_TYPES |= {suffix: f"audio/{suffix}" for suffix in ("ogg", "wav", "flac", "webm")}


def head_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(32)


def is_picture(head: bytes) -> bool:
    return _PICTURE.match(head) is not None


def sound_suffix(head: bytes) -> str:
    for suffix, pattern in _SOUNDS.items():
        if re.match(pattern, head, re.DOTALL):
            return suffix
    raise bad_file("That is not a sound that browsers play. Save it as MP3, Ogg, WAV, FLAC or M4A, and try again.")
