"""A fighter's figures on the sheet, and the GM's edits to specialism and cover."""

from collections.abc import Iterator

from dropleaf import GM_ONLY, Button, Call, Character, Choice, Context, Edit, Figure, Id, Model, Option, Section, Widget
from dropleaf_rules.percentile.character.body import BODY
from dropleaf_rules.percentile.character.skills import rating
from dropleaf_rules.percentile.combat.formulas import MATERIALS
from dropleaf_rules.percentile.combat.state import UNARMED, Fighter, fighting
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.gear.tables import WEAPONS


def _specialisms(ctx: Context) -> dict[str, str]:
    return {"": "Nothing", UNARMED: "Unarmed", **{row.id: row.name for row in WEAPONS.at(ctx).values()}}


def specialism_field(ctx: Context, value: str) -> Choice:
    return Choice(
        label="Specialist in",
        hint=f"Adds a tenth of the skill to damage, from {figures(ctx).specialist_from} up.",
        value=value,
        options=[Option(value=key, label=name) for key, name in _specialisms(ctx).items()],
    )


@fighting.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    fighter = ctx.data(character, Fighter)
    widgets: list[Widget] = [Figure(label="Move", text=f"{rating(ctx, character, 'action')} ft a round")]
    if fighter.specialism:
        widgets.append(Figure(label="Specialist", text=_specialisms(ctx).get(fighter.specialism)))
    if cover := MATERIALS.at(ctx).get(fighter.cover):
        widgets.append(
            Figure(label="Cover", text=f"{cover.name}: {', '.join(fighter.covered)}".replace("_", " ").capitalize())
        )
    yield Section(id="fighting", title="Fighting", order=15, widgets=[*widgets, _cover_button(ctx, character, fighter)])
    specialism = specialism_field(ctx, fighter.specialism)
    specialism.edit = Call(command="percentile.set_specialism", args={"character": character.id})
    yield Section(id="ratings", title="Edit ratings", widgets=[specialism], seen_by=GM_ONLY)


def _cover_button(ctx: Context, character: Character, fighter: Fighter) -> Button:
    materials = [Option(value=row.id, label=f"{row.name} (stops {row.stops})") for row in MATERIALS.at(ctx).values()]
    locations = [Option(value=row.id, label=row.name) for row in BODY.at(ctx).values()]
    return Button(
        label="Set cover",
        command="percentile.set_cover",
        args={"character": character.id},
        fields=[
            Choice(
                name="material",
                label="Behind",
                value=fighter.cover,
                options=[Option(value="", label="Nothing"), *materials],
            ),
            Choice(
                name="locations",
                label="Covered",
                value=fighter.covered or list(BODY.at(ctx)),
                options=locations,
                multiple=True,
            ),
        ],
        seen_by=GM_ONLY,
    )


class Specialism(Edit[str]):
    character: Id


@fighting.command("percentile.set_specialism", "Change a specialism")
def set_specialism(ctx: Context, args: Specialism) -> None:
    fighter = ctx.data(ctx.get(Character, args.character), Fighter)
    chosen = args.replacing(fighter.specialism)
    fighter.specialism = chosen if chosen in ("", UNARMED) else WEAPONS.at(ctx)[chosen].id


class Cover(Model):
    character: Id
    material: str = ""
    locations: list[Id] = []


@fighting.command("percentile.set_cover", "Set cover")
def set_cover(ctx: Context, args: Cover) -> None:
    fighter = ctx.data(ctx.get(Character, args.character), Fighter)
    covered = [BODY.at(ctx)[location].id for location in dict.fromkeys(args.locations)]
    fighter.cover, fighter.covered = (
        (MATERIALS.at(ctx)[args.material].id, covered) if args.material and covered else ("", [])
    )
