def import_responses() -> None:
    raise NotImplementedError
