"""Fills a square of floats and accumulates its flow with RichDEM on one thread. Prints the best seconds of each, and
writes the filled heights over the input."""
import contextlib
import os
import sys
import time

os.environ["OMP_NUM_THREADS"] = "1"
import numpy
import richdem

side: int = int(sys.argv[2])
heights: numpy.ndarray = numpy.fromfile(sys.argv[1], dtype=numpy.float32).reshape(side, side)
filling: float = float("inf")
accumulating: float = float("inf")
# RichDEM writes its progress to both streams.
answer: int = os.dup(1)
with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
    os.dup2(nowhere.fileno(), 1)
    os.dup2(nowhere.fileno(), 2)
    for _ in range(2):
        ground = richdem.rdarray(heights.copy(), no_data=-1e30, geotransform=[0, 1, 0, 0, 0, -1])
        start: float = time.process_time()
        richdem.FillDepressions(ground, epsilon=False, in_place=True)
        filled: float = time.process_time()
        richdem.FlowAccumulation(ground, method="D8")
        filling = min(filling, filled - start)
        accumulating = min(accumulating, time.process_time() - filled)
numpy.asarray(ground).tofile(sys.argv[1])
os.write(answer, f"{filling} {accumulating}\n".encode())
