"""Makes the two networks in `vision/networks/` from simulated pictures."""
