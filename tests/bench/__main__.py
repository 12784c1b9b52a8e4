"""`python -m tests.bench [PART…]` measures each target of docs/performance.md beside its peer."""

import argparse
import gc
import importlib
import os
import platform

PARTS = ("fermi", "reading", "interfaces", "cold", "throughput", "charts", "crowd", "memory", "rounds")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.bench")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no part called {', '.join(sorted(unknown))}; there are {', '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for part in parts:
        print(f"\n{part} (load average {os.getloadavg()[0]:.1f})", flush=True)
        module = importlib.import_module(f"tests.bench.{part}")
        # As the bot does, or the sweep after each chart would walk all that earlier parts loaded.
        gc.freeze()
        for line in module.measure():
            print(f"  {line}", flush=True)
