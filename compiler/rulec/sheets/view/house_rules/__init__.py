"""House rules in print: the findings in words, their marks, and the handout that lists them."""
