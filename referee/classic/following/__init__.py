"""Following a game of classic UNO from what a camera reads and what people tap."""
