"""The Casino tab."""
