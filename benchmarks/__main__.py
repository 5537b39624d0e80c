"""uv run --group peers python -m benchmarks [solvers] [sliders] [waits] [growth]"""

import importlib
import os
import platform
import sys

PARTS = ("solvers", "sliders", "waits", "growth")

# As under `ex8 lab`. The peers ask for it too, and still use all cores through OpenMP.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

if __name__ == "__main__":
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for part in sys.argv[1:] or PARTS:
        if part not in PARTS:
            sys.exit(f"The parts are {', '.join(PARTS)}; got {part!r}.")
        importlib.import_module(f"benchmarks.{part}").main()
