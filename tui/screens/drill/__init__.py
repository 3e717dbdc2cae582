"""The Drill tab."""
