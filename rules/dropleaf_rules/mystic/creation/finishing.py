"""A finished build is written onto its character."""

from dropleaf import Context
from dropleaf_plugins.advantages import grant
from dropleaf_plugins.creation import Build
from dropleaf_rules.mystic.character import person_of
from dropleaf_rules.mystic.character.body import PER_POINT
from dropleaf_rules.mystic.creation.plugin import plugin
from dropleaf_rules.mystic.creation.random import equip_for_calling
from dropleaf_rules.mystic.drafts import Draft
from dropleaf_rules.mystic.drafts.tables import look_up
from dropleaf_rules.mystic.traits.held import POTENTIALS, Potential


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    draft, character = Draft(ctx, build), build.character
    person, race = person_of(ctx, character), draft.race
    for name, value in draft.stats.items():
        setattr(person, name, value)
    person.extra_htk = PER_POINT * build.number("htk_points") + draft.past.gifts["htk"]
    person.skills, person.certified, person.trade = draft.ranks, draft.certified, draft.trade
    person.topics = {"language": ", ".join(filter(None, ("Native language", race.language)))}
    person.race, person.kind = race.id, build.text(f"kind.{race.id}", next(iter(race.kinds), ""))
    person.height_in, person.physique, person.frame = draft.height, draft.physique, draft.frame
    hand = look_up("handedness", build.total("handedness") or 100).id
    person.hand = "left" if (build.text("hand") if hand == "ambidextrous" else hand) == "left" else "right"
    person.faith, person.clergy, person.story = build.text("faith"), draft.clergy, list(draft.past.story)
    for trait, count in draft.traits.items():
        grant(ctx, character, trait, count=count)
    for trait, which in draft.past.oddities:
        grant(ctx, character, trait, note=which)
    ctx.data(character, Potential).stats = {key: draft.potential(key) for key in POTENTIALS if key in draft.traits}
    equip_for_calling(ctx, build)
