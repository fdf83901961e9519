"""Which questions may be asked, which one is best, and when to stop."""
