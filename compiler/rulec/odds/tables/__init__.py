"""The odds of rolling on tables, and of the text in their cells."""
