def take_exam() -> None:
    raise NotImplementedError
