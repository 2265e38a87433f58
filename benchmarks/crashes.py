"""Kills the server at random moments under load, and counts the moves that were lost or doubled.

python benchmarks/crashes.py [--kills N] [--seed N]
"""

import argparse
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from kit.audit import audit, crash_repeatedly
from kit.players import Crowd
from kit.server import Server


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, Server(data) as server, closing(Crowd()) as crowd:
        code, connections = crash_repeatedly(server, crowd, 28, options.kills, Random(options.seed))
        found = audit(server.data, code, connections)
    print(
        f"{options.kills} kills with 28 players flat out, and every table played on after each: "
        f"{found.acknowledged:,} commands acknowledged, {len(found.lost)} lost, "
        f"{len(found.doubled)} doubled"
    )
    sys.exit(bool(found.lost or found.doubled))


if __name__ == "__main__":
    main()
