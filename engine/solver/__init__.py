"""Exact values by enumeration. The solver reads the rules and nothing else."""
