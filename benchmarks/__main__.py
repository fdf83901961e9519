"""`python -m benchmarks [NAME ...]` runs the named benchmarks, or all of them. See docs/benchmarks.md."""

import sys
from importlib import import_module

NAMES = [
    *("scaling", "limits", "engine", "sitting", "studies", "settings", "paper", "lookahead"),
    *("fit_questions", "fit_promise", "fit_speed", "exam_files", "sheets", "importing"),
]

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark {', '.join(sorted(unknown))}. Choose from {', '.join(NAMES)}.")
for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}")
    import_module(f"benchmarks.{name}").main()
