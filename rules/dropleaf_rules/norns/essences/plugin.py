from dropleaf_rules.norns.book import lent
from dropleaf_rules.norns.needs import CHA, CON, INT, POW, WIL
from dropleaf_rules.norns.powers.plugin import powers

plugin = lent(
    "essences",
    "Spiritual essences",
    "Will and holiness call down ideals of defence, attack, travel, perfection, truth and knowledge.",
    powers.id,
    needs=[POW, INT, CHA, CON, WIL],
)
