"""Commands and the terminal screen: the only part that prompts, prints or exits."""
