"""A game in the terminal: what is shown and what can be typed. Only `drawing` and `live` load Rich."""
