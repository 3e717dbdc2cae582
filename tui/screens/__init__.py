"""The main screen, a pane for each of its tabs, and the dialogs."""
