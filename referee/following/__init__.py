"""From readings to verdicts. The tracker sees with physics; the judge applies the rules to what it saw."""
