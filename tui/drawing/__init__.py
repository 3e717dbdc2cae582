"""Turning data into styled text, for the app and the command line alike."""
