"""Other tools' question banks. Each reader gives drafts, and `assemble` makes them a bank."""
