"""Replay, simulation, comparison and short forms."""
