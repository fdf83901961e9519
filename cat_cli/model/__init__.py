"""Networks, banks, responses and settings, as frozen data."""
