"""Token magic: spells bound into small things that anyone can throw."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import (
    GM_ONLY,
    Audience,
    Call,
    Character,
    Context,
    Data,
    Edit,
    Figure,
    Id,
    Prose,
    Refusal,
    Section,
    Seen,
    Text,
    Widget,
)
from dropleaf_plugins import wealth
from dropleaf_plugins.creation import Build, Step
from dropleaf_plugins.magic import TAB, Art, Casting, Keeping, Quote
from dropleaf_rules.mystic.magic import building, formulas
from dropleaf_rules.mystic.magic.inventing import typed
from dropleaf_rules.mystic.magic.mages import is_mage, spells_of, traditions_of
from dropleaf_rules.mystic.magic.plugin import Pursuit, magic_option
from dropleaf_rules.mystic.magic.terms import count_field, quote_known, spell_fields, take_rounds

plugin = magic_option(
    "token_magic", "Token magic", "A token mage binds spells into things that anyone can throw, but cannot hang them."
)

_TOKEN, _THEME = "token", "token_theme"
_MATERIALS = 500  # Cents.
_LONGEST_THEME = 60
_HINT = "Name a theme, such as herbs or beads, to be a token mage for good: no hung or desperate spells."
Theme = Annotated[Prose, Field(max_length=_LONGEST_THEME)]


@plugin.data(Character)
class Tokens(Data):
    theme: Annotated[Theme, Seen.OWNERS] = ""  # With one, it is a token mage.


def _may_be_one(ctx: Context, character: Character) -> bool:
    return is_mage(ctx, character) and any(each.tokens for each in traditions_of(ctx, character)[:1])


def _theme_field(**more: object) -> Text:
    return Text(name=_THEME, label="Theme of tokens", hint=_HINT, max_length=_LONGEST_THEME).model_copy(update=more)


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    if ctx.is_on(building.plugin.id) and any(each.tokens for each in building.chosen_traditions(ctx, build)[:1]):
        yield Step(building.STEP, "Magic", building.ORDER, [_theme_field()])


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    if any(each.tokens for each in building.chosen_traditions(ctx, build)[:1]):
        ctx.data(build.character, Tokens).theme = typed(build.text(_THEME))[:_LONGEST_THEME]


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    theme = ctx.data(character, Tokens).theme
    if theme or _may_be_one(ctx, character):
        edit = Call(command="mystic.set_token_theme", args={"character": character.id})
        widgets: list[Widget] = [_theme_field(name="value", value=theme, edit=edit, seen_by=GM_ONLY if theme else None)]
        if theme:
            widgets.append(Figure(label="Token mage", text=theme, seen_by=Audience.of(character.owner, gm=False)))
        yield Section(id="token_magic", title="Token magic", tab=TAB, order=47, folded=not theme, widgets=widgets)


class SetTheme(Edit[Theme]):
    character: Id


@plugin.command("mystic.set_token_theme", "Set the theme of a mage's tokens", who="anyone")
def set_theme(ctx: Context, args: SetTheme) -> None:
    character = ctx.owned(Character, args.character)
    tokens = ctx.data(character, Tokens)
    if not ctx.actor.gm and tokens.theme:
        raise Refusal("Only the GM can change a token mage's theme.")
    if not ctx.actor.gm and not _may_be_one(ctx, character):
        raise Refusal(f"{character}'s tradition has no token mages.")
    tokens.theme = typed(args.replacing(tokens.theme))
    news = f"is a token mage: {tokens.theme}" if tokens.theme else "is no token mage"
    ctx.post(f"{character} {news}", seen_by=character.owners(ctx))


@plugin.hook
def collect_mage_objections(ctx: Context, character: Character, pursuit: Pursuit) -> Iterator[str]:
    if pursuit in ("hang", "desperation") and ctx.data(character, Tokens).theme:
        yield f"A token mage cannot {'hang spells' if pursuit == 'hang' else 'invent in desperation'}."


@plugin.hook
def collect_arts(ctx: Context, character: Character) -> Iterator[Art]:
    if is_mage(ctx, character) and ctx.data(character, Tokens).theme and (spells := spells_of(ctx, character)):
        yield Art(_TOKEN, "Make a token", [*spell_fields(spells), count_field()], aimed=False)


@plugin.hook
def decide_quote(ctx: Context, casting: Casting) -> Quote | None:
    if casting.art != _TOKEN:
        return None
    caster, quote = casting.caster(ctx), quote_known(ctx, casting)
    quote.title = "makes a token"
    quote.keeping = Keeping(id=_TOKEN, label=f"Token ({ctx.data(caster, Tokens).theme})", tradable=True)
    take_rounds(quote, "Making a token", formulas.TOKEN_ROUNDS)
    if ctx.is_on(wealth.plugin.id):
        price = wealth.currency(ctx).show(_MATERIALS)
        quote.remarks.append(f"The materials cost {price}.")
        if wealth.available(ctx, caster) < _MATERIALS:
            quote.objections["materials"] = f"{caster} cannot pay {price} for the materials."
    return quote


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    if casting.art == _TOKEN and casting.step == "pay" and ctx.is_on(wealth.plugin.id):
        wealth.post(ctx, casting.caster(ctx), -_MATERIALS, "Materials for a token")
