def import_bank() -> None:
    raise NotImplementedError
