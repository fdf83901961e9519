"""Adaptive pass/fail exams that stop on the Same-Decision Probability."""

__version__ = "0.1.0"
