"""The built programs, whose folder PLML_PROGRAMS names."""

import io
import os
import subprocess
from pathlib import Path

import pandas as pd

PROGRAMS = Path(os.environ["PLML_PROGRAMS"])
ROOT = Path(__file__).parents[2]
PENGUINS = ROOT / "resources/samples/penguins.csv"


def plml(*arguments):
    return subprocess.run([PROGRAMS / "plml", *arguments], check=True, capture_output=True, text=True).stdout


def predicted_by_the_command(*arguments):
    return pd.read_csv(io.StringIO(plml("predict", *arguments, "--probabilities")), float_precision="round_trip")
