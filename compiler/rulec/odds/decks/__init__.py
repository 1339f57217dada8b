"""The odds of cards that are drawn from a deck without replacement."""
