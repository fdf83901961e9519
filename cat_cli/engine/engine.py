"""A network, made ready for inference."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from cat_cli.engine.beliefs import Beliefs
from cat_cli.engine.cost import checked_plan
from cat_cli.engine.node_decision import Methods, NodeOutlook
from cat_cli.engine.outlook import Outlook
from cat_cli.engine.pass_mark import MarkOutlook
from cat_cli.engine.sdp import MethodName
from cat_cli.engine.series import Series, repays
from cat_cli.engine.spectrum import Spectrum
from cat_cli.errors import ImpossibleAnswerError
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
        self.method: MethodName  # How the SDP is obtained while many questions are left.
        self.candidate_cells = 4 * plan.cells + 16 * len(network.questions)
        if isinstance(network.decision, PassMark):
            spectrum = Spectrum(plan, network.decision)
            series = {
                group: Series(spectrum, group) for group in plan.groups if repays(network.points, group)
            }
            self._outlook, self.method = partial(MarkOutlook, plan, spectrum=spectrum, series=series), "exact"
            self.candidate_cells += spectrum.candidate_cells
        else:
            methods = Methods(plan, network.decision)
            self._outlook, self.method = partial(NodeOutlook, plan, methods=methods), methods.name
        self.batch_size = min(max(_BATCH_CELLS // self.candidate_cells, 1), _MAX_BATCH)

    def beliefs(self, answers: Marks) -> Beliefs:
        """answers: (n, n_questions) of RIGHT, WRONG and UNASKED; at most about `batch_size` rows."""
        answers = np.ascontiguousarray(answers, dtype=np.int8)
        sheets = answers.view(f"V{answers.shape[1]}").ravel()
        _, first, rows = np.unique(sheets, return_index=True, return_inverse=True)
        beliefs = Beliefs(self._outlook(answers[first]), rows)
        beliefs.refuse_impossible()
        return beliefs

    def batches(self, answers: Marks) -> Iterator[Beliefs]:
        """The beliefs on any number of rows, in order."""
        for start in range(0, len(answers), self.batch_size):
            try:
                yield self.beliefs(answers[start : start + self.batch_size])
            except ImpossibleAnswerError as error:
                raise ImpossibleAnswerError(str(error), start + error.row) from None

    def draw(self, answers: Marks, count: int, rng: np.random.Generator) -> Marks:
        """(count, n_questions): ways to finish one sheet of answers, as likely as the network makes them."""
        outlook = self.beliefs(answers[None]).outlook
        remainder, root = outlook.remainder(0), outlook.given(0)[self.plan.root]
        sheets = np.tile(answers.astype(np.int8), (count, 1))
        for block in np.array_split(sheets, math.ceil(count / remainder.block)):
            block[:, remainder.questions] = remainder.draw(root, len(block), rng)[0].T
        return sheets
