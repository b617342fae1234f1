"""From frames and photos to readings of the stand."""
