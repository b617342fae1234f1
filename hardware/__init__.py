"""What the referee looks and sounds like: lamps, buzzer and buttons."""
