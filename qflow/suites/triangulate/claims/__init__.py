"""What the three axes say about each kind of claim."""
