"""A network, made ready for inference."""

from collections.abc import Callable
from functools import partial

import numpy as np

from cat_cli.engine.beliefs import Beliefs
from cat_cli.engine.cost import checked_plan
from cat_cli.engine.node_decision import Methods, NodeOutlook
from cat_cli.engine.outlook import Outlook
from cat_cli.engine.pass_mark import MarkOutlook
from cat_cli.engine.spectrum import Spectrum
from cat_cli.model.arrays import Marks
from cat_cli.model.network import Network, PassMark

_BATCH_CELLS = 1 << 23  # 64 MB of floats.
_MAX_BATCH = 8_192


class Engine:
    def __init__(self, network: Network) -> None:
        # Once glibc has freed a block this large it keeps smaller ones for reuse, instead of handing each
        # temporary array back to the system. That makes sampling three times faster, and costs nothing.
        np.empty(30 << 20, dtype=np.uint8)
        self.network = network
        self.plan = plan = checked_plan(network)
        self._outlook: Callable[[Marks], Outlook]
        cells = 4 * plan.cells + 16 * len(network.questions)
        if isinstance(network.decision, PassMark):
            spectrum = Spectrum(plan, network.decision)
            self._outlook = partial(MarkOutlook, plan, spectrum=spectrum)
            cells += spectrum.n_states * spectrum.length
        else:
            self._outlook = partial(NodeOutlook, plan, methods=Methods(plan, network.decision))
        self.batch_size = min(max(_BATCH_CELLS // cells, 1), _MAX_BATCH)  # Candidates that fit in memory.

    def beliefs(self, answers: Marks) -> Beliefs:
        """answers: (n, n_questions) of RIGHT, WRONG and UNASKED; at most about `batch_size` rows."""
        answers = np.ascontiguousarray(answers, dtype=np.int8)
        sheets = answers.view(f"V{answers.shape[1]}").ravel()
        _, first, rows = np.unique(sheets, return_index=True, return_inverse=True)
        beliefs = Beliefs(self._outlook(answers[first]), rows)
        beliefs.refuse_impossible()
        return beliefs
