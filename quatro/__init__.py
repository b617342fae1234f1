"""The `quatro` command. It only plugs the other packages together."""
