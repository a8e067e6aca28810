"""GraphRec: ratings from a person's items, their friends and the item's raters."""
