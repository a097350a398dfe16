from dropleaf_rules.norns.book import lent
from dropleaf_rules.norns.needs import POW

powers = lent(
    "powers",
    "Norns magic points and rolls",
    "What every Norns magic stands on: magic points equal to POW, d100 skills that rise by use, and the GM's rulings.",
    "magic",
    needs=[POW],
)
