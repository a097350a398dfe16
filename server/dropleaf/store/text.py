"""Ids as bytes. JSON can carry half a surrogate pair, which plain UTF-8 refuses."""


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")
