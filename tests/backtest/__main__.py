import argparse
from pathlib import Path

from tests.backtest.catalogue import STUDIES
from tests.backtest.tables import markdown

parser = argparse.ArgumentParser(
    prog="python -m tests.backtest", description="Print docs/accuracy.md's tables."
)
parser.add_argument("folder", type=Path, help="the folder of CSV files that docs/accuracy.md describes")
folder = parser.parse_args().folder
try:
    for study in STUDIES:
        print(f"## {study.__doc__}\n\n{markdown(study(folder))}\n")
except FileNotFoundError as error:
    parser.error(f"{error.filename} is missing")
