"""Our networks in another program's terms."""

import numpy as np
import pyagrum


def pyagrum_network(network):
    variables = [(node.name, node.parents, node.table) for node in network.nodes]
    variables += [(q.id, q.parents, np.stack([1 - q.correct, q.correct], axis=-1)) for q in network.questions]
    theirs = pyagrum.BayesNet()
    for name, _, table in variables:
        theirs.add(pyagrum.RangeVariable(name, name, 0, table.shape[-1] - 1))
    for name, parents, table in variables:
        for parent in reversed(parents):
            theirs.addArc(parent, name)
        theirs.cpt(name).fillWith(table.ravel().tolist())
    return theirs
