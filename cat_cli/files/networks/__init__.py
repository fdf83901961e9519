"""Other tools' networks. Each reader gives variables, and `assemble` makes them an exam's network."""
