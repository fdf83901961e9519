def shorten() -> None:
    raise NotImplementedError
