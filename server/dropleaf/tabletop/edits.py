"""The arguments of a change typed into a sheet."""

from typing import Generic, TypeVar

from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Model

T = TypeVar("T")


class Edit(Model, Generic[T]):
    value: T
    was: T | None = None

    def replacing(self, current: T) -> T:
        """The new value, unless someone else changed the field while this one was being typed."""
        if self.was is not None and current not in (self.was, self.value):
            raise Refusal("Someone else changed that just now, so your change was not saved.", code="edit_conflict")
        return self.value
