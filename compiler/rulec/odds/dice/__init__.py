"""The odds of dice, and of their sums."""
