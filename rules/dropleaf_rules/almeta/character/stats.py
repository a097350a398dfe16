"""What the rest of the table reads from a character: typed rolls, the GM's modifiers, and borrowed rules."""

from collections.abc import Iterator
from functools import partial

from dropleaf import Aspect, Attribute, Character, Context, Option, Stat
from dropleaf_rules.almeta.book import book
from dropleaf_rules.almeta.character.derived import VALUES
from dropleaf_rules.almeta.character.formulas import UNMODIFIABLE
from dropleaf_rules.almeta.character.profile import Profile
from dropleaf_rules.almeta.tables import CHARACTERISTICS

_MEASURES: dict[str, tuple[Aspect, ...]] = {
    "strength": ("strength",),
    "stamina": ("endurance",),
    "dexterity": ("dexterity",),
    "agility": ("agility",),
    "intelligence": ("intellect",),
    "will": ("will", "spirit"),
    "eloquence": ("presence",),
    "empathy": (),
    "constitution": (),
    "appearance": ("looks",),
    "perception": ("perception",),
}
_USUAL, _USUAL_UNMODIFIABLE, _USUAL_KG = 15, 26, 68


def _score(ctx: Context, character: Character, key: str) -> int:
    return Profile.of(ctx, character).score(key)


_STATS = [
    *(
        Stat(
            key,
            key.capitalize(),
            _USUAL_UNMODIFIABLE if key in UNMODIFIABLE else _USUAL,
            like,
            partial(_score, key=key),
        )
        for key, like in _MEASURES.items()
    ),
    Stat("mass", "Mass", _USUAL_KG, ("size",), lambda ctx, character: Profile.of(ctx, character).mass),
]


@book.hook
def collect_stats() -> list[Stat]:
    return _STATS


@book.hook
def collect_targets(ctx: Context) -> Iterator[Option]:
    for row in CHARACTERISTICS.at(ctx).values():
        yield Option(value=f"score:{row.id}", label=f"Current {row.name}", group="Current values")
    yield from (Option(value=f"value:{key}", label=each.label, group="Derived values") for key, each in VALUES.items())


@book.hook
def collect_attributes(ctx: Context, character: Character) -> Iterator[Attribute]:
    profile = Profile.of(ctx, character)
    yield from (Attribute(name=key, value=profile.score(key)) for key in CHARACTERISTICS.at(ctx))
    yield from (Attribute(name=key, value=profile.known.value(key)) for key in VALUES)
    yield from (Attribute(name=known.skill.id, value=known.levels.used) for known in profile.learned())
    yield from (Attribute(name="cel", value=profile.cel), Attribute(name="mel", value=profile.person.mel))
