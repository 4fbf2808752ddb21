"""Hooks that `limpet run` loads into a suite. They need Python 3.7, and nothing else."""
