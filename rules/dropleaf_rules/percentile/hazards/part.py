from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.combat.state import fighting

perils = part("hazards", "Falls, fire, drowning, weather, hunger, traps and poison.", "hazards", fighting.id)
