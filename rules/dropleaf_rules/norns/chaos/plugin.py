from dropleaf_rules.norns.book import lent
from dropleaf_rules.norns.needs import APP, CHA, CON, DEX, INT, POW, SIZ, STR
from dropleaf_rules.norns.powers.plugin import powers

REQUISITES = (SIZ, STR, CON, CHA, APP, DEX, INT, POW)  # Their sum is a shaper's capacity.

plugin = lent(
    "chaos_shaping",
    "Chaos shaping",
    "Weeks of work and a point of POW turn raw chaos into weapons, armour, gates, senses and stranger things.",
    powers.id,
    needs=REQUISITES,
)
