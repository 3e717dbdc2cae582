"""Train's Counting view: a file for each panel that only it has."""
