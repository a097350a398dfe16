"""An example of each hook of the tabletop, which the reference prints and the tests play."""

from collections.abc import Iterator, Sequence

from dropleaf import (
    DAY,
    EVERYONE,
    GM_ONLY,
    HOUR,
    Arrival,
    Attribute,
    Bout,
    BoutResult,
    Button,
    Character,
    Context,
    Date,
    Entity,
    Fact,
    Figure,
    Modifier,
    Note,
    Option,
    Plugin,
    Preset,
    Query,
    Scene,
    Seat,
    Section,
    Sense,
    Span,
    Stat,
    Tag,
    Token,
    set_date,
)

plugin = Plugin("tabletop_hooks", title="Examples", description="One of each hook.")


@plugin.hook
def collect_actions(character: Character) -> Iterator[Button]:
    yield Button(label="Flip a coin", command="chat.send", args={"text": "/roll 1d2", "character": character.id})


@plugin.hook
def collect_attributes(character: Character) -> Iterator[Attribute]:
    yield Attribute(name="fate", value=2 if character.party else 0)


@plugin.hook
def collect_digest(span: Span) -> Iterator[Figure]:
    yield Figure(label="Meals eaten", text=str(3 * (span.end - span.start) // DAY))


@plugin.hook
def collect_facts() -> Iterator[Fact]:
    yield Fact("night", "It is night", lambda ctx, query: ctx.now % DAY < 6 * HOUR)


@plugin.hook
def collect_modifiers(query: Query) -> Iterator[Modifier]:
    if query.character.party:
        yield Modifier(label="Heroic", amount=1, target="attack")


@plugin.hook
def collect_move_objections(scene: Scene, path: Sequence[tuple[float, float]]) -> Iterator[str]:
    if scene.name == "Cliff" and any(x > 8 for x, _ in path):
        yield "That is over the edge."


@plugin.hook
def collect_panels() -> Iterator[Section]:
    yield Section(id="weather", title="Weather", tab="World", widgets=[Note(text="Rain.")], seen_by=EVERYONE)


@plugin.hook
def collect_presets() -> Iterator[Preset]:
    yield Preset("gritty", "Gritty", {"mystic.aging": True, "mystic.fumbles": False})


@plugin.hook
def collect_senses(character: Character) -> Iterator[Sense]:
    if character.party:
        yield Sense(dark_feet=30)


@plugin.hook
def collect_sheet(character: Character) -> Iterator[Section]:
    yield Section(id="monogram", title="Monogram", widgets=[Figure(label="Initial", text=character.name[0])])


@plugin.hook
def collect_stats() -> Iterator[Stat]:
    yield Stat("brawn", "Brawn", 10, ["strength"], lambda ctx, character: 12 if character.party else 10)


@plugin.hook
def collect_status(character: Character) -> Iterator[Tag]:
    if character.party:
        yield Tag(text="Hero", tone="good")


@plugin.hook
def collect_targets() -> Iterator[Option]:
    yield Option(value="sword", label="Rolls with a sword", group="Combat")


@plugin.hook
def decide_bout(bout: Bout) -> BoutResult:
    won = len(bout.side) > len(bout.against)
    return BoutResult(won, rounds=1, deaths=0, kills=0, tactics="The larger side wins.")


@plugin.hook
def decide_scene_unit() -> str:
    return "m"


@plugin.hook
def decide_sheet(character: Character) -> list[Section] | None:
    blank = Section(id="amnesia", title="Who are you?", widgets=[Note(text="You remember nothing.")])
    return [blank] if character.name == "Amnesiac" else None


@plugin.hook
def react_character_created(arrival: Arrival) -> None:
    if arrival.source == "copy":
        arrival.character.hidden = True


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    ctx.post(f"{character} joins the story", seen_by=character.audience(ctx))


@plugin.hook
def react_deleted(ctx: Context, entity: Entity) -> None:
    if isinstance(entity, Character) and entity.party:
        ctx.post("The party is one fewer")


@plugin.hook
def react_scene_resized(ctx: Context, scene: Scene) -> None:
    ctx.post(f"{scene.name} now has {scene.columns * scene.rows} cells", seen_by=GM_ONLY)


@plugin.hook
def react_seat_revoked(ctx: Context, seat: Seat) -> None:
    ctx.post(f"Farewell, {seat.name}")


@plugin.hook
def react_switched(ctx: Context, plugin: str) -> None:
    if plugin == "real_dice" and ctx.is_on(plugin):
        ctx.post("Throw them where all can see")


@plugin.hook
def react_table_created(ctx: Context) -> None:
    # Only a ruleset, or a rule that is `default_on`, is there to hear this.
    set_date(ctx, Date(1888, 8, 31))


@plugin.hook
def react_token_moved(ctx: Context, token: Token) -> None:
    if (int(token.x), int(token.y)) == (3, 3):
        ctx.post(f"{token.name} steps on the trapdoor", seen_by=GM_ONLY)
