"""Named points in a campaign that the GM can return to."""
