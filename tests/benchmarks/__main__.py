"""Times every feature beside outside tools, in one run: python -m tests.benchmarks [SECTION ...]

Prints Markdown tables. Seeds are fresh each run, so nothing can be tuned to them.
"""

import os
import platform
import sys
import tempfile

os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or no run would ever be warm


def main(chosen):
    from tests.benchmarks import (
        app,
        coach,
        commands,
        convergence,
        counting,
        engine_speed,
        environment,
        keys,
        launching,
    )
    from tests.benchmarks.measure import Report

    sections = {
        "engine": engine_speed.run,
        "environment": environment.run,
        "convergence": convergence.run,
        "counting": counting.run,
        "commands": commands.run,
        "launch": launching.run,
        "keys": keys.run,
        "app": app.run,
    }
    longer = {"lake": convergence.frozen_lake, "soak": launching.soak, "coach": coach.run}
    if unknown := set(chosen) - set(sections | longer):
        sys.exit(f"no section {', '.join(unknown)}; choose from {', '.join(sections | longer)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    report = Report()
    for name in chosen or sections:
        with tempfile.TemporaryDirectory() as home:
            os.environ["BLACKJACK_TUI_HOME"] = home
            report.section(name)
            (sections | longer)[name](report)
    sys.exit(f"\nTargets missed: {'; '.join(report.missed)}" if report.missed else 0)


main(sys.argv[1:])
