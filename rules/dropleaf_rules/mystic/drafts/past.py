"""Family, childhood and history: the throws that a build calls for so far, and what they have given it."""

from collections import Counter
from collections.abc import Sequence

from dropleaf import Choice, Context, Note, Option, Roll, Widget
from dropleaf_plugins.creation import Build, Throw
from dropleaf_rules.mystic.character import SKILLS, Race
from dropleaf_rules.mystic.drafts.tables import (
    LIFE,
    ODDITIES,
    SCHOOLS,
    WELL_OFF,
    inheritance_rolls,
    inherited,
    look_up,
    schooling_modifier,
)

POINTS = "points"
ROLLED_AS = "rolled_as"  # Prefixes the facts that a throw depended on, as they stood when it was made.


class Past:
    """One walk through the tables. `youth` and `adulthood` are its parts of the builder."""

    def __init__(self, ctx: Context, build: Build, race: Race, *, ageless: bool, wealth: int) -> None:
        self._ctx, self._build = ctx, build
        self.youth: list[Widget | Throw] = []
        self.adulthood: list[Widget | Throw] = []
        self.story: list[str] = []
        self.facts = {"ageless": ageless}
        self.gifts: Counter[str] = Counter()  # By stat, or "htk".
        self.ranks: Counter[str] = Counter()
        self.oddities: list[tuple[str, str]] = []  # A trait, and which one it is.
        self.fostered = self.parents_alive = False
        self.possessions = 0
        self._parts = self.youth
        self._family()
        self.childhood = self._childhood()
        self.facts["well_off"] = wealth + self.gifts["wealth"] > WELL_OFF
        if race.schooled and not build.flag("raised_far_off"):
            self._schooling(wealth + self.gifts["wealth"])
        self._parts = self.adulthood
        self.event = self._history()

    @property
    def youth_is_rolled(self) -> bool:
        return all(part.key in self._build.rolled for part in self.youth if isinstance(part, Throw))

    def _throw(
        self,
        key: str,
        label: str,
        result: str | None,
        *,
        dice: str = "1d100",
        count: int = 1,
        fact: str | None = None,
        locks: Sequence[str] = (),
        hint: str | None = None,
    ) -> None:
        def throw(ctx: Context) -> list[Roll]:
            if fact:
                self._build.choices[f"{ROLLED_AS}.{fact}"] = self.facts[fact]
            return [ctx.roll(dice, by=self._build.character) for _ in range(count)]

        closed = None if POINTS in self._build.rolled else "Roll your construction points first."
        if key == "schooling" and not (closed or self.youth_is_rolled):
            closed = "Roll the rest of your youth first."
        self._parts.append(Throw(key, label, throw, result, hint, closed, locks))

    def _table(self, table: str, label: str, key: str | None = None) -> str | None:
        total = self._build.total(key or table)
        band = None if total is None else look_up(table, total)
        self._throw(key or table, label, band.text if band else None)
        self.story += [f"{band.text}."] if band else []
        return band.id if band else None

    def _family(self) -> None:
        birth = self._table("legitimacy", "Birth")
        self.fostered = birth == "illegitimate"
        if birth != "legitimate":
            return
        self._table("raised_by", "Upbringing")
        counts, count = [band.id for band in LIFE["sibling_count"].bands], self._table("sibling_count", "Siblings")
        numbers = range(1, counts.index(count) + 1) if count else ()
        siblings = [self._table("sibling", f"Sibling {number}", f"sibling.{number}") for number in numbers]
        parents = [self._parent(parent) for parent in ("mother", "father")]
        self.parents_alive = all(parents)
        if parents == [False, False] and count and all(siblings):
            living, older = (sum(word in (each or "") for each in siblings) for word in ("alive", "older"))
            self._inheritance(inheritance_rolls(living, older))

    def _parent(self, parent: str) -> bool | None:
        chance, total = 25 if self.facts["ageless"] else 50, self._build.total(parent)
        result = None if total is None else f"Your {parent} {'is alive' if total <= chance else 'has died'}"
        hint = f"Alive on {chance} or less. Rolling settles whether you are Ageless."
        self._throw(parent, parent.capitalize(), result, fact="ageless", hint=hint)
        self.story += [f"{result}."] if result else []
        return None if total is None else total <= chance

    def _inheritance(self, count: int) -> None:
        rolls = [int(roll.total) for roll in self._build.rolls("inheritance")]
        self.gifts["wealth"], self.possessions = inherited(rolls)
        more = f", and {self.possessions} more to roll for possessions" if self.possessions else ""
        self._throw("inheritance", "Inheritance", f"+{self.gifts['wealth']} Wealth{more}", count=count)
        self.story += [f"Inherited {self.gifts['wealth']} Wealth."] if rolls else []

    def _childhood(self) -> str | None:
        match childhood := self._table("childhood", "Childhood"):
            case "exceptional":
                self.gifts.update(["appearance", "education"])
            case "tragic":
                self.gifts["hardiness"] += 1
            case "nomadic":
                self.ranks["language"] += 1
            case "frightening":
                self._oddity("phobia", "childhood")
            case "confusing":
                self._oddity("quirk", "childhood")
        return childhood

    def _oddity(self, trait: str, source: str) -> None:
        names = [row.name for row in ODDITIES[trait].at(self._ctx).values()]
        total = self._build.total(key := f"{source}.{trait}")
        name = None if total is None else names[(total - 1) % len(names)]
        self._throw(key, trait.capitalize(), name and name.capitalize(), dice=f"1d{len(names)}")
        if name:
            self.oddities.append((trait, name))
            self.story.append(f"{trait.capitalize()}: {name}.")

    def _schooling(self, wealth: int) -> None:
        total, skills = self._build.total("schooling"), SKILLS.at(self._ctx)
        band = None if total is None else look_up("schooling", total + schooling_modifier(wealth))
        taught, sports = SCHOOLS[band.id] if band else ([], [])
        result = band.text if band else None
        hint = f"Rolling settles your race, and whether your Wealth is over {WELL_OFF}."
        self._throw("schooling", "Schooling", result, fact="well_off", locks=["race", "raised_far_off"], hint=hint)
        if band:
            names = ", ".join(skills[key].name for key in taught)
            self._parts.append(Note(text=f"It gave you a free rank in a sport, and in {names}.", tone="muted"))
            options = [Option(value=key, label=skills[key].name) for key in sports]
            self._parts.append(Choice(name="sport", label="School sport", options=options, value=sports[0]))
            self.ranks.update([*taught, sport if (sport := self._build.text("sport")) in sports else sports[0]])
            self.story.append(f"{band.text}.")

    def _history(self) -> str | None:
        bands = [look_up("history", int(roll.total)) for roll in self._build.rolls("history")]
        result, hint = "; or: ".join(band.text for band in bands), "Rolling settles whether you are Ageless."
        self._throw("history", "History", result, count=1 + self.facts["ageless"], fact="ageless", hint=hint)
        if not bands:
            return None
        if len(choices := {band.id: band for band in bands}) > 1:
            options = [Option(value=band.id, label=band.text) for band in bands]
            self._parts.append(Choice(name="event", label="The past to keep", options=options, value=bands[0].id))
        band = choices.get(self._build.text("event"), bands[0])
        self.story.append(f"{band.text}.")
        if band.id == "fitness":
            self.gifts["htk"] = self._build.total("fitness") or 0
            self._throw("fitness", "Fitness", f"+{self.gifts['htk']} HTK", dice="1d10")
        elif band.id == "recovering":
            self.gifts["htk"] = -1
        elif band.id == "fright":
            self._oddity("phobia", "history")
        return band.id
