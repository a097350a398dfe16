"""What a new character owns: the throws on the property table, and what each came to."""

from collections import Counter
from dataclasses import dataclass

from dropleaf import Choice, Context, Option, Toggle, Widget
from dropleaf_plugins.creation import Throw
from dropleaf_plugins.inventory import Ware
from dropleaf_rules.mystic.character import SKILLS
from dropleaf_rules.mystic.combat.weapons import WEAPONS
from dropleaf_rules.mystic.drafts import Draft
from dropleaf_rules.mystic.drafts.tables import look_up
from dropleaf_rules.mystic.wealth.formulas import possession_rolls
from dropleaf_rules.mystic.wealth.goods import GOODS

HOMES = (("A condo", 3500), ("A townhouse", 5000))  # With the yearly fees in dollars.
_VEHICLES = {
    "driving": "Used car",
    "piloting": "Used light aircraft",
    "rowing": "Used boat",
    "hang_gliding": "Used glider",
}
_MOST_TIMES = {"stock": 1, "clothing": 1, "home": len(HOMES)}
_MOST_THROWS = 90


@dataclass(frozen=True, slots=True)
class Possession:
    text: str
    dollars: int = 0
    ware: Ware | None = None
    quantity: int = 1
    weapon: str | None = None


def _cash(dollars: int, instead_of: str) -> Possession:
    return Possession(f"${dollars:,}, in place of {instead_of}", dollars)


def _thing(name: str) -> Possession:
    return Possession(name, ware=Ware("", name, ""))


class Estate:
    """One walk through the throws. A result that cannot be had again calls for one more."""

    def __init__(self, ctx: Context, draft: Draft) -> None:
        self._ctx, self._draft = ctx, draft
        self.parts: list[Widget | Throw] = []
        self.owned: list[Possession] = []
        self.times: Counter[str] = Counter()
        build = draft.build
        owed = possession_rolls(draft.stats["wealth"], ageless="ageless" in draft.traits) + draft.past.possessions
        closed = None if draft.past.youth_is_rolled else "Roll your youth first, and choose your skills."
        number = 0
        while (number := number + 1) <= min(owed, _MOST_THROWS):
            key, result, place = f"property.{number}", None, len(self.parts)
            if (total := build.total(key)) is not None:
                row = look_up("property", total).id
                if self.times[row] >= _MOST_TIMES.get(row, _MOST_THROWS):
                    owed, result = owed + 1, "You have that already, so there is one more roll"
                else:
                    self.owned.append(self._possession(row, key))
                    self.times[row] += 1
                    result = self.owned[-1].text
            hint = "Rolling settles your Wealth."
            self.parts.insert(place, Throw(key, f"Possession {number}", "1d100", result, hint, closed, ["wealth"]))

    def _good(self, key: str, quantity: int = 1) -> Possession:
        good = GOODS.at(self._ctx)[key]
        return Possession(good.name + f" ×{quantity}" * (quantity > 1), ware=good.ware, quantity=quantity)

    def _possession(self, row: str, key: str) -> Possession:
        draft, before, skills = self._draft, self.times[row], SKILLS.at(self._ctx)
        trained = sorted(draft.ranks, key=lambda skill: -draft.ranks[skill])
        match row:
            case "tools":
                trades = [skills[each].name for each in trained if "trade" in skills[each].tags][before:]
                return _thing(f"Tools for {trades[0]}") if trades else _cash(100, "tools")
            case "weapon":
                return self._weapon(trained, before, key)
            case "vehicle":
                wanted = any(draft.known_traits[each].wanted for each in draft.traits)
                kinds = [each for each in trained if each in _VEHICLES and not (wanted and each == "piloting")][before:]
                return _thing(_VEHICLES[kinds[0]]) if kinds else _cash(500, "a vehicle")
            case "stock":
                dividend = 10 * draft.stats["wealth"]
                return Possession(f"Stock that pays ${dividend:,} a quarter, the first in hand", dividend)
            case "computer" if before < 2 and "computer_operation" in trained:
                return _thing("Portable computer") if before else self._good("computer")
            case "computer":
                return _cash(1000, "a computer")
            case "home":
                return Possession(f"{HOMES[before][0]}, with ${HOMES[before][1]:,} a year in fees and no rent")
            case "furnishings" if before == 1 and draft.build.text("living") == "self_employed":
                return _thing("Office furnishings")
            case "furnishings":
                return _cash(250, "more furnishings") if before else self._good("furnishings")
            case "appliance":
                self.parts.append(Toggle(name=f"{key}.sold", label="Take $100 instead"))
                return _cash(100, "an appliance") if draft.build.flag(f"{key}.sold") else self._good("appliance")
            case "clothing":
                return self._good("fine_garment", 12)
            case "encyclopedia":
                return _cash(25, "a second encyclopedia") if before else _thing("Encyclopedia")
            case "watch":
                return _cash(10, "a second watch") if before else _thing("Watch")
        return Possession("$50", 50)

    def _weapon(self, trained: list[str], before: int, key: str) -> Possession:
        weapons = [row for row in WEAPONS.at(self._ctx).values() if row.price and "magic" not in row.tags]
        families = [each for each in trained if any(row.family == each for row in weapons)][before:]
        if not families:
            return _cash(300, "a weapon")
        rows = {row.id: row for row in weapons if row.family == families[0]}
        options = [Option(value=row.id, label=row.name) for row in rows.values()]
        name = f"{key}.{families[0]}"
        self.parts.append(Choice(name=name, label="Which weapon", options=options, value=options[0].value))
        chosen = rows.get(self._draft.build.text(name), rows[options[0].value])
        return Possession(f"A weapon: {chosen.name}", weapon=chosen.id)
