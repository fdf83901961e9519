"""Array types, and how an answer is stored in one."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Complexes = NDArray[np.complex128]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Marks = NDArray[np.int8]

UNASKED, WRONG, RIGHT = -1, 0, 1
