"""The sums of combat, with no table and no dice. The calculators and the table both use these."""
