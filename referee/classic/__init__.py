"""The rules of classic UNO, its records, and following it. docs/classic-rules.md has the rulings."""
