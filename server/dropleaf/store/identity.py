"""What a store says of itself when it is opened: its format, and a random id that tells it from any other."""

import secrets

from .protocol import StoreSetupError


def new_identity() -> str:
    return secrets.token_hex(16)


def refuse_newer(what: str, found: int, supported: int) -> None:
    if found > supported:
        raise StoreSetupError(
            f"{what} was written by a newer Dropleaf (format {found}; this one reads up to {supported}). "
            "Upgrade Dropleaf to open it."
        )
