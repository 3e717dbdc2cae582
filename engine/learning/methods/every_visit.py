"""Every-visit Monte Carlo prediction (section 5.1): first-visit without its test for a first."""

from dataclasses import replace

from engine.learning.methods import first_visit

METHOD = replace(first_visit.METHOD, name="every-visit", every_visit=True)
