"""Checks life's arrays of many universes against NumPy."""

import json
import os
import subprocess

import numpy as np


def life(line: str, given: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
    return subprocess.run(["life", *line.split()], input=given, capture_output=True, check=False)


def lines(line: str, given: bytes = b"") -> "list[dict[str, object]]":
    result = life(line, given)
    assert result.returncode == 0, result
    return [json.loads(text) for text in result.stdout.splitlines()]


def play(cells: np.ndarray, generations: int, edges: str, births: "tuple[int, ...]" = (3,)) -> np.ndarray:
    """Returns N × T × H × W."""
    games = [cells.astype("u1")]
    rows, columns = cells.shape[1:]
    for _ in range(generations):
        around = np.pad(games[-1], ((0, 0), (1, 1), (1, 1)), "wrap" if edges == "torus" else "constant")
        count = sum(around[:, y : y + rows, x : x + columns] for y in range(3) for x in range(3)) - games[-1]
        games.append(np.where(games[-1], np.isin(count, (2, 3)), np.isin(count, births)).astype("u1"))
    return np.stack(games, axis=1)


random = np.random.default_rng(1)
for shape, kind in [((300, 7, 9), "?"), ((90, 16, 16), "<f4"), ((20, 13, 70), "<i8")]:
    start = random.random(shape) < 0.4
    np.save("in.npy", start.astype(kind))
    for edges in ["hard", "torus"]:
        games = play(start, 101, edges)
        for stop in ["static", "cycle", "never"]:
            job = f"batch in.npy --edges {edges} -n 101 --stop {stop} -o out.npy"
            found = lines(job)
            assert np.array_equal(np.load("out.npy"), games[:, -1]), job
            assert [(line["index"], line["population"]) for line in found] == [(i, games[i, line["generation"]].sum()) for i, line in enumerate(found)]
            sampled = lines(job + " --every 40 --stats stats.csv")  # which gives each universe a grid
            assert np.array_equal(np.load("out.npy"), games[:, [0, 40, 80, 101]]), job
            for key in ["generation", "stop", "period", "hash"]:
                assert [line.get(key) for line in found] == [line.get(key) for line in sampled], (job, key)
            populations = np.loadtxt("stats.csv", delimiter=",", skiprows=1, usecols=4)
            assert np.array_equal(populations, np.load("out.npy").sum(axis=(2, 3)).ravel()), job

lines("batch in.npy -n 5 --rules Life,HighLife -o out.npy")
assert np.array_equal(np.load("out.npy"), np.concatenate([play(start, 5, "hard", births)[:, -1] for births in [(3,), (3, 6)]]))

lines("batch --size 20x30 --random 0.3,0.5 --seeds 1-50 -n 3 --every 1 -o soups.npy")
soups = np.load("soups.npy")
assert soups.shape == (100, 4, 20, 30) and np.array_equal(soups, play(soups[:, 0], 3, "hard"))

life("run --size 20x30 --random 0.3 --seed 2 -n 3 --frames frames.npy")
assert np.array_equal(np.load("frames.npy"), soups[1])

start = (random.random((50, 8, 8)) < 0.4).astype("u1")
np.save("in.npy", start)
with open("in.npy", "rb") as file:
    whole = file.read()
assert len(lines("batch - -n 1 -o out.npy", whole)) == 50
for bad, cause in [(whole[: -64 * 3 - 1], "universe 46: the array is cut short"), (whole[:-1] + b"\2", "universe 49: there is a value that is neither")]:
    result = life("batch - -n 2 -o out.npy", bad)
    assert result.returncode == 1 and cause in result.stderr.decode() and cause in json.loads(result.stdout.splitlines()[-1])["error"], result
    assert np.array_equal(np.load("out.npy"), play(start, 1, "hard")[:, 1]) and not any("partial" in name for name in os.listdir())
assert b"as the only file" in life("run in.npy -n 1").stderr

for rule in ["Life", "HighLife"]:
    lines(f"batch in.npy -n 1 --rule {rule} --stats stats.csv")
assert len(np.loadtxt("stats.csv", delimiter=",", skiprows=1, usecols=4)) == 2 * 50

with subprocess.Popen("life batch - -n 1 -o out.npy".split(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as stalled:
    assert stalled.stdin and stalled.stdout and stalled.stderr
    stalled.stdin.write(whole.replace(b"(50,", b"(99,") + bytes(64 * 40))
    stalled.stdin.flush()
    stalled.stdout.readline()
    stalled.terminate()
    assert b"out.npy is not written" in stalled.stderr.read()
assert np.array_equal(np.load("out.npy"), play(start, 1, "hard")[:, 1]) and not any("partial" in name for name in os.listdir())
