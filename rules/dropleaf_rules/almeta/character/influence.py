"""Influencing people, and calming animals."""

from dropleaf import GM_ONLY, Button, Character, Choice, Context, Option, Query
from dropleaf_plugins.checks import Grade, Method, Rating, modifier_field
from dropleaf_rules.almeta.character.profile import Profile
from dropleaf_rules.almeta.numbers import line
from dropleaf_rules.almeta.talents.formulas import net_rating, share_of

ANY, _ENEMY, _ADMIRER = "influence", "influence_enemy", "influence_admirer"
_MAMMAL, _BEAST = "calm_mammal", "calm_beast"
APPROACHES = {
    ANY: "Influence",
    _ENEMY: "Influence an enemy",
    _ADMIRER: "Influence an admirer",
    _MAMMAL: "Calm an ordinary mammal",
    _BEAST: "Calm any other animal",
}


def rating(profile: Profile, approach: str) -> Rating:
    lines, animals = profile.breakdown("influence").modifiers, net_rating(profile.gifts, "animals")
    born = {
        _ADMIRER: ("Charisma, with an admirer", net_rating(profile.gifts, "charisma")),
        _MAMMAL: ("Animals", animals),
        _BEAST: ("Animals, a quarter", share_of(animals, "quarter_up")),
    }
    name, amount = born.get(approach, ("", 0))
    if amount:
        lines.append(line(f"{'Talent' if amount > 0 else 'Liability'}: {name}", amount, "2.3.8"))
    return Rating(APPROACHES[approach], lines, frozenset({ANY}))


def method(ctx: Context, query: Query) -> Method:
    """The least chance is the one on the sheet, so that a preview gives no secret modifier away."""
    least = 0 if query.concerns(_ENEMY) else Profile.of(ctx, query.character).known.value("influence_minimum")

    def grade(chance: int, roll: int) -> Grade:
        return "success" if roll <= max(chance, least) else "failure"

    return Method(100, grade, "%", note=f"Never below {least}%." if least else None)


def influence_button(character: Character) -> Button:
    options = [
        Option(value=key, label=label, seen_by=GM_ONLY if key == _ADMIRER else None)
        for key, label in APPROACHES.items()
    ]
    return Button(
        label="Roll",
        title="Roll Influence",
        command="check.roll",
        args={"character": character.id},
        fields=[Choice(name="ability", label="To", options=options), modifier_field()],
        preview=True,
    )
