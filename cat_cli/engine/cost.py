"""What a network will cost, known before any inference starts."""

from cat_cli.engine.plan import Plan, TooTangledError
from cat_cli.engine.sampling import sample_work
from cat_cli.engine.series import repays
from cat_cli.engine.spectrum import transform_length
from cat_cli.engine.tree_shape import tree_shape
from cat_cli.errors import InputError
from cat_cli.model.limits import MAX_MARK_CELLS, MAX_TABLE_CELLS
from cat_cli.model.network import Network, PassMark

_UNTANGLE = "Give questions and skills fewer parents, or skills fewer states"
_BUCKET_WORK = 100_000  # The fixed cost of the array calls for one bucket or group.
_SAMPLES_A_STEP = 8_192


def cost_problem(network: Network) -> tuple[str, str] | None:
    """(problem, mend) if the network is past the limits."""
    plan = _plan_or_problem(network)
    return None if isinstance(plan, Plan) else plan


def checked_plan(network: Network) -> Plan:
    plan = _plan_or_problem(network)
    if not isinstance(plan, Plan):
        raise InputError(f"{network.name}: {plan[0]}. {plan[1]}.")
    return plan


def step_work(network: Network) -> int:
    """Arithmetic in one live step. A core does very roughly a billion of these units a second."""
    plan = checked_plan(network)
    fixed = _BUCKET_WORK * (len(plan.buckets) + len(plan.groups))
    if isinstance(network.decision, PassMark):
        length = transform_length(network.points)
        tables = sum(
            group.correct.size // (32 if repays(network.points, group) else 1) for group in plan.groups
        )
        return fixed + (tables + 8 * plan.cells) * length
    if tree_shape(network, network.decision) is not None:
        return fixed
    return fixed + _SAMPLES_A_STEP * sample_work(plan)


def _mark_cells(plan: Plan) -> int:
    return (plan.cells + plan.question_cells) * (transform_length(plan.network.points) // 2 + 1)


def _plan_or_problem(network: Network) -> Plan | tuple[str, str]:
    limit = f"the limit of {MAX_TABLE_CELLS:,} cells"
    try:
        plan = Plan(network)
    except TooTangledError as node:
        return f"the network is too tangled around {node}: inference needs tables past {limit}", _UNTANGLE
    if isinstance(network.decision, PassMark) and _mark_cells(plan) > MAX_MARK_CELLS:
        problem = (
            f"a pass mark on this network needs {_mark_cells(plan):,} cells (its tables x half its points), "
            f"past the limit of {MAX_MARK_CELLS:,}"
        )
        return problem, f"{_UNTANGLE}, or use smaller points"
    return plan
