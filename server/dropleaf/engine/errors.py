"""The ways a command ends without an outcome."""

from typing import Any, TypeVar

from pydantic import ValidationError

from dropleaf.engine.model import Json, Model, explain

M = TypeVar("M", bound=Model)


class Refusal(Exception):
    """Raise this to turn a command down. The message goes to the person who sent it, and nothing changes."""

    def __init__(self, message: str, *, code: str = "refused", details: Json | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.details = details

    def __str__(self) -> str:
        return self.message

    def to_json(self) -> Json:
        return {"code": self.code, "message": self.message, **(self.details or {})}


def not_found(kind: str) -> Refusal:
    """The one answer for what is hidden and for what does not exist."""
    return Refusal(f"There is no such {kind}.", code="not_found")


def forbidden(message: str) -> Refusal:
    return Refusal(message, code="forbidden")


def invalid(message: str) -> Refusal:
    return Refusal(message, code="invalid")


def unreadable(error: ValidationError) -> Refusal:
    return invalid(f"Could not read that: {explain(error)}.")


def validated(model: type[M], value: Any) -> M:
    """For what a person sent."""
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise unreadable(error) from None


class PluginFault(Exception):
    """A plugin raised, or ran past its time. The command is dropped whole."""

    def __init__(self, plugin: str, where: str, problem: str, *, overran: bool = False) -> None:
        super().__init__(f"{plugin} failed in {where}: {problem}")
        self.plugin = plugin
        self.where = where
        self.problem = problem
        self.overran = overran
