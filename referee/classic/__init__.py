"""The rules of classic UNO, and its records. docs/classic-uno.md has the rulings."""
