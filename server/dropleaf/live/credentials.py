"""Secrets are random and stored only as hashes. A seat's token starts with its table's id."""

import hashlib
import re
import secrets

_TABLE_ID = re.compile(r"[0-9a-f]{12}")


def new_table_id() -> str:
    return secrets.token_hex(6)


def is_table_id(text: str) -> bool:
    return _TABLE_ID.fullmatch(text) is not None


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_token(table_id: str) -> str:
    return f"{table_id}.{new_secret()}"


def table_of(token: str) -> str:
    return token.partition(".")[0]


def hashed(secret: str) -> str:
    """A fast hash is enough: the secrets are random, so there is nothing to guess."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
