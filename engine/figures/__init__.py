"""Figures for papers and slides. Only this package imports matplotlib, so import it late."""
