"""What questions are worth, as small whole numbers."""

from collections.abc import Sequence

from cat_cli.model.limits import MAX_POINTS


def whole_points(values: Sequence[float], rounding: float = 0.005) -> tuple[int, ...]:
    """The smallest whole numbers in proportion to positive values, each known to within `rounding`.

    1.67 and 3.33 give 1 and 2. If no such numbers are within the limit on points, the nearest that are.
    """
    sizes = sorted(set(values))
    if not sizes:
        return ()
    slack = min(rounding, sizes[0] / 2) * (1 + 1e-9)
    for smallest in range(1, int(MAX_POINTS * sizes[0] / sizes[-1]) + 1):
        low, high = (sizes[0] - slack) / smallest, (sizes[0] + slack) / smallest  # One point's value.
        points: dict[float, int] = {}
        for size in sizes:
            whole = round(2 * size / (low + high))
            low, high = max(low, (size - slack) / whole), min(high, (size + slack) / whole)
            if low > high or whole > MAX_POINTS or whole in points.values():
                break
            points[size] = whole
        else:
            return tuple(points[value] for value in values)
    return tuple(max(1, round(MAX_POINTS * value / sizes[-1])) for value in values)
