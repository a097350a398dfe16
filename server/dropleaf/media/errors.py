"""Why a file is turned down. Each message says what to do about it."""

from dropleaf.engine.errors import Refusal


def bad_file(message: str) -> Refusal:
    return Refusal(message, code="bad_file")


def too_large(message: str) -> Refusal:
    return Refusal(message, code="too_large")


def cannot_save(error: OSError) -> Refusal:
    message = (
        f"The server could not save that file ({error.strerror or 'no reason given'}). Ask the host to check its disk."
    )
    return Refusal(message, code="store_unavailable")
