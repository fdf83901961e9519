def import_network() -> None:
    raise NotImplementedError
