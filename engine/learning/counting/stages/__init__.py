"""Each stage's method put to work: what it keeps, how it plays a batch, and when it stops."""
