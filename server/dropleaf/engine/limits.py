"""What a table refuses to go past. The host can change each."""

from pydantic import Field

from dropleaf.engine.model import Model


class Limits(Model):
    message_bytes: int = Field(default=256 * 1024, ge=1024, description="size of one socket message")
    nesting: int = Field(default=32, ge=4, le=200, description="depth of one socket message")
    rate: int = Field(
        default=50,
        ge=0,
        description="commands a second per seat, in bursts of four times that; 0 turns every rate limit off",
    )
    wrong_keys: int = Field(default=30, ge=1, description="wrong host keys, or wrong links, a minute from one address")
    joins: int = Field(default=60, ge=1, description="new seats a minute at one table from one address")
    chat_characters: int = Field(default=4000, ge=1, description="length of a chat line")
    handout_characters: int = Field(default=200_000, ge=1, description="length of a handout")
    upload_bytes: int = Field(default=100 * 1024 * 1024, ge=1, description="size of one upload")
    picture_pixels: int = Field(default=16_000, ge=1, description="longer side of an uploaded picture")
    seats: int = Field(default=100, ge=1, description="seats at a table")
    entities: int = Field(default=100_000, ge=10, description="entities at a table")
    plugin_ms: int = Field(default=1000, ge=1, description="plugin time in one command")
    jump_seconds: int = Field(default=60, ge=1, description="real time that one clock jump may take")
    simulation_seconds: int = Field(default=600, ge=1, description="real time that one simulation may take")
    unsent_bytes: int = Field(default=8 * 1024 * 1024, ge=1024, description="data waiting for one connection")
    idle_seconds: int = Field(default=300, ge=1, description="time before a table with nobody at it leaves memory")
    archive_bytes: int = Field(default=2 * 1024**3, ge=1, description="size of a campaign archive, unpacked")
    backups_kept: int = Field(default=14, ge=0, description="automatic backups of each table; 0 turns them off")
    backup_minutes: int = Field(default=60, ge=1, description="time between automatic backups of a table")
