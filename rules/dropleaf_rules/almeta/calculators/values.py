"""Build, and the values that follow from characteristics."""

from dropleaf import Model
from dropleaf_rules.almeta.book import book
from dropleaf_rules.almeta.character import formulas
from dropleaf_rules.almeta.character.derived import Facts
from dropleaf_rules.almeta.numbers import AtLeastOne, AtLeastZero, invalid


class Frame(Model):
    native_strength: AtLeastOne
    native_stamina: AtLeastOne
    height_factor: int
    halved: bool = False
    bmi: AtLeastOne | None = None
    mass_factor: AtLeastOne | None = None


class Body(Model):
    height_cm: int
    mass_kg: int
    move: int


@book.calculator("almeta.body")
def body(args: Frame) -> Body:
    """Height, mass and Move. Give a BMI or, for a non-humanoid, a mass factor in hundredths of a kg per cm."""
    if (args.bmi is None) == (args.mass_factor is None):
        raise invalid("Give exactly one of bmi and mass_factor.")
    if (
        height := formulas.height(args.native_strength, args.native_stamina, args.height_factor, halved=args.halved)
    ) < 1:
        raise invalid("The height must come to 1 cm at least.")
    mass = formulas.humanoid_mass(height, args.bmi) if args.bmi else formulas.beast_mass(height, args.mass_factor or 0)
    return Body(height_cm=height, mass_kg=mass, move=Facts(lambda key: 0, height=height).value("move"))


class Physique(Model):
    strength: AtLeastOne
    stamina: AtLeastOne
    agility: AtLeastOne
    dexterity: AtLeastOne
    constitution: AtLeastOne
    cel: AtLeastZero
    mass_kg: AtLeastOne
    base_rate: int
    survival_rating: int = 0


class Physical(Model):
    ocv: int
    dcv: int
    dodge: int
    body_points: int
    life_points: int
    fatigue_points: int
    movement_rate: int
    portage: int
    lift: int
    lift_one_hand: int
    lift_two_hands: int
    poison_resistance: int


@book.calculator("almeta.physical")
def physical(args: Physique) -> Physical:
    """The values that follow from the body."""
    scores = args.model_dump().__getitem__
    facts = Facts(scores, cel=args.cel, mass=args.mass_kg, base_rate=args.base_rate, survival=args.survival_rating)
    return Physical(**{key: facts.value(key) for key in Physical.model_fields})


class Mind(Model):
    intelligence: AtLeastOne
    will: AtLeastOne
    empathy: AtLeastOne
    eloquence: AtLeastOne
    constitution: AtLeastOne
    mel: AtLeastZero = 0
    natural: bool = False
    rhetoric_el: AtLeastZero = 0
    charisma_rating: int = 0
    appearance_bonus: int = 0
    survival_rating: int = 0


class Mental(Model):
    spirit_mass: int
    attunement: int
    casting: int
    mana_regeneration: int
    mdv: int
    influence: int
    influence_minimum: int


@book.calculator("almeta.mental")
def mental(args: Mind) -> Mental:
    """The values of magic and influence."""
    facts = Facts(
        args.model_dump().__getitem__,
        extra=lambda key: args.appearance_bonus if key == "influence" else 0,
        mel=args.mel,
        natural=args.natural,
        rhetoric=lambda: args.rhetoric_el,
        charisma=args.charisma_rating,
        survival=args.survival_rating,
    )
    return Mental(**{key: facts.value(key) for key in Mental.model_fields})
