"""Each sitting's own randomness, the same whether it is alone or in a batch."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from cat_cli.model.arrays import Floats

Seeds = NDArray[np.uint64]


def sitting_seed(seed: int, candidate_id: str, order: int = 0) -> int:
    """A study's seed for one candidate's sitting, and for each further order of questions."""
    text = f"{seed}:{order}:{candidate_id}".encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(text, digest_size=6).digest())


def uniforms(seeds: Seeds, purpose: int, count: int) -> Floats:
    """(n, count) in 0..1, by SplitMix64 (Steele, Lea & Flood 2014), which needs no state."""
    places = np.arange(1, count + 1, dtype=np.uint64) + np.uint64(purpose << 32)
    mixed = _mix(_mix(seeds)[:, None] + places * np.uint64(0x9E3779B97F4A7C15))
    return (mixed >> np.uint64(11)) / float(1 << 53)


def _mix(bits: Seeds) -> Seeds:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))
