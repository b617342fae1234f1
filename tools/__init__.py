"""Training and benchmarks. Not installed with the product."""
