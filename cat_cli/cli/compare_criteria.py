def compare_criteria() -> None:
    raise NotImplementedError
