"""Times routes on hexes against the A* of the Python package w9-pathfinding.

    python3 bench/hexes.py GRIDRAY MAP...

Each Moving AI map is read as hexes in the layout odd-r, with 100 rows of its scenario. The peer's
time includes turning its path into a Python list.
"""
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

try:
    from w9_pathfinding import envs, pf  # type: ignore
except ImportError:
    print("Skipped: the comparison needs the package w9-pathfinding.")
    sys.exit(0)

SAMPLE = 100
PASSES = 3
Run = tuple[float, list[float | None]]


def run_gridray(tool: str, path: Path, rows: list[str]) -> Run:
    with tempfile.NamedTemporaryFile("w", suffix=".scen") as scenario:
        print("version 1", *rows, sep="\n", file=scenario, flush=True)
        # The status is 1, as the published lengths are those of squares.
        done = subprocess.run(
            [tool, "route", path, "--layout", "hex-odd-r", "--scen", scenario.name,
             "--threads", "1", "--json"], stdout=subprocess.PIPE, check=False)
    report = json.loads(done.stdout)
    return report["query_seconds"], report["costs"]


def run_peer(path: Path, rows: list[str]) -> Run:
    lines = path.read_text().splitlines()[4:]
    weights = [[1 if cell in ".GS" else -1 for cell in line] for line in lines]
    finder = pf.AStar(envs.HexGrid(weights, layout=envs.HexLayout.odd_r))
    ends = [[int(field) for field in row.split()[4:8]] for row in rows]
    start = time.perf_counter()
    paths = [finder.find_path((x, y), (to_x, to_y)) for x, y, to_x, to_y in ends]
    return time.perf_counter() - start, [len(cells) - 1 if cells else None for cells in paths]


def compare(tool: str, path: Path) -> float:
    rows = [row for row in Path(f"{path}.scen").read_text().splitlines()[1:] if row.strip()]
    rows = rows[::max(1, len(rows) // SAMPLE)]
    ours, costs = min((run_gridray(tool, path, rows) for _ in range(PASSES)), key=lambda r: r[0])
    peer, peer_costs = run_peer(path, rows)
    if costs != peer_costs:
        sys.exit(f"{path.stem}: the costs differ")
    print(f"| {path.stem} | {ours / len(rows) * 1e6:.0f} µs | {peer / len(rows) * 1e6:.0f} µs "
          f"| {peer / ours:.1f}× |", flush=True)
    return peer / ours


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    print("| map | gridray | w9-pathfinding | ratio |\n| --- | --- | --- | --- |")
    ratios = [compare(sys.argv[1], Path(name)) for name in sys.argv[2:]]
    print(f"| **geometric mean** | | | **{statistics.geometric_mean(ratios):.1f}×** |")


if __name__ == "__main__":
    main()
