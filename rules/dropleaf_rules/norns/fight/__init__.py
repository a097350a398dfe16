"""The stand-in fight, with its gear and the coins to buy it."""

from dropleaf_rules.norns.fight import arms, rounds

plugins = [rounds.plugin, arms.gear, arms.arms, arms.purse]
