"""Learning a network from results, and checking it on held-out candidates."""
