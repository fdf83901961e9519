"""An SDP in full, for readers who want the figure and how it was obtained."""

import math

from cat_cli.engine.sdp import Sdp


def sdp_figure(sdp: Sdp) -> str:
    """The interval is rounded outwards, and only a certain SDP reads as 1."""
    value = f"{sdp.value if sdp.low > 1 - 1e-12 and sdp.method == 'exact' else min(sdp.value, 0.9999):.4f}"
    if sdp.method == "exact":
        return f"{value} (exact)"
    low, high = math.floor(sdp.low * 1e4) / 1e4, math.ceil(sdp.high * 1e4) / 1e4
    sureness = "surely" if sdp.method == "bounded" else "99.9% interval"
    return f"{value} ({sdp.method}; {sureness} {low:.4f} to {high:.4f})"
