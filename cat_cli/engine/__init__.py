"""Posterior, verdict, SDP and gains, on arrays."""
