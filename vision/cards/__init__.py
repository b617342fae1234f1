"""Finding and naming classic UNO cards, in photos and on a discard pile."""
