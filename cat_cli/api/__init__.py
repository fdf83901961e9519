"""What users call; `cat_cli` exports the public names."""
