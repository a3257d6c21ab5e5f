"""Checks that life reads what NumPy writes, and the other way round."""

import pickle
import subprocess

import numpy as np


def life(*args: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(["life", *args], capture_output=True, text=True, check=False)


def step(cells: np.ndarray) -> np.ndarray:
    block = sum(np.roll(cells, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1))
    return (block == 3) | (cells & (block == 4))


def refused(cause: str) -> None:
    result = life("run", "in.npy", "-n", "0")
    assert result.returncode == 1 and cause in result.stderr, result


start = np.random.default_rng(1).random((70, 203)) < 0.4
for i, kind in enumerate(["?", "u1", "i1", "<i2", ">u2", "<u4", ">i4", "<i8", ">u8", "<f2", ">f4", "<f8"]):
    for order in "CF":
        with open("in.npy", "wb") as file:
            np.lib.format.write_array(file, start.astype(kind, order=order), version=(1 + i % 3, 0))
        result = life("run", "in.npy", "--edges", "torus", "-n", "2", "-o", "out.npy")
        assert result.returncode == 0, result
        end = np.load("out.npy")
        assert end.dtype == np.uint8 and np.array_equal(end, step(step(start))), (kind, order)

life("convert", "in.npy", "out.npy", "--crop", "5,77,60,101")
assert np.array_equal(np.load("out.npy", mmap_mode="r"), start[5:65, 77:178])

np.savez_compressed("in.npz", 255 * start.astype("u1"))
life("convert", "in.npz", "out.npy")
assert np.array_equal(np.load("out.npy"), start)

for array, cause in [
    (np.zeros((2, 3, 4), bool), "two dimensions"),
    (np.array([[1, None]]), "pickled"),
    (2 * start.astype("u1"), "neither 0 nor 1"),
]:
    np.save("in.npy", array)
    refused(cause)
np.save("in.npy", start)
with open("in.npy", "r+b") as file:
    file.truncate(5000)
refused("cut short")
with open("in.npy", "wb") as file:
    pickle.dump(start, file)
refused("pickle")
