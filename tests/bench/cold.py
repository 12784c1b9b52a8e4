"""One answer from a new process, against squigglepy's import and the same answer."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.bench.targets import against

RUNS = 9
# As an installed package would be.
COMPILING = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
BALLPARK = [Path(sys.executable).with_name("ballpark"), "ask", "survived 5y, p(20y)?"]
PROSE = [*BALLPARK[:2], "the siege has lasted 5 years, chance it reaches 20?"]
PEER = [
    sys.executable,
    "-c",
    "import squigglepy as sq; print((sq.sample(5 / sq.uniform(0, 1), n=100_000) >= 20).mean())",
]


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=COMPILING)
    return time.perf_counter() - start


def measure():
    # The first pair fills the disk cache and compiles the modules.
    _, *pairs = ((seconds(BALLPARK), seconds(PROSE), seconds(PEER)) for _ in range(RUNS + 1))
    ours, prose, theirs = map(median, zip(*pairs, strict=True))
    return [
        f"{ours:.2f} s, squigglepy {theirs:.2f} s: {ours / theirs:.0%} of its time "
        + against("49% or less", ours / theirs <= 0.49),
        f"the same in prose: {prose:.2f} s, {prose / theirs:.0%}",
    ]
