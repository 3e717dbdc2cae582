"""A person's time at the table: dealing, judging and drills."""
