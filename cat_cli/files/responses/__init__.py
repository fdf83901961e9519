"""Result sheets: one module per layout, and the rules they share."""
