"""Examples and networks for classic UNO cards."""
