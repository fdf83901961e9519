"""`compare-criteria` and `evaluate` as commands: the paper's protocol, and growth with the cohort."""

from benchmarks.common import SHARED, command, has_shared, table

TREE63 = SHARED / "networks" / "tree63.yaml"
ACED = SHARED / "networks" / "aced.yaml", SHARED / "exams" / "aced" / "responses.csv"


def on_tree63(candidates: int, orders: int) -> list[object]:
    return ["compare-criteria", TREE63, "--simulate", candidates, "--permutations", orders]


def main() -> None:
    jobs = {"`compare-criteria`, no arguments": ["compare-criteria"]}
    if has_shared("`tree63` and ACED"):
        jobs |= {
            "The paper's protocol on `tree63`: 22 candidates, 50 orders": on_tree63(22, 50),
            "1,000 candidates, one order": on_tree63(1_000, 1),
            "10,000 candidates, one order": on_tree63(10_000, 1),
            "`evaluate` on ACED, 232 pupils": ["evaluate", *ACED, "--blank", "wrong"],
        }
    table("Studies", ["Work", "Seconds", "MB"], ([name, *command(*line)[:2]] for name, line in jobs.items()))
