#!/usr/bin/python3
"""Prints the processor seconds that PoCL takes on one thread for a launch, compilation left out.

usage: pocl.py KERNEL.cl LAUNCH.json SAVED

SAVED holds the buffers as halfwave left them. `out` starts as zeros, and must end as it did there.
"""

import importlib
import json
import os
import sys
import time
from pathlib import Path

import numpy as np


def main(source: Path, launch_file: Path, saved: Path) -> None:
    os.environ["POCL_MAX_PTHREAD_COUNT"] = "1"
    cl = importlib.import_module("pyopencl")  # PoCL reads the variable as it loads.
    launch = json.loads(launch_file.read_text())
    context = cl.Context(next(p for p in cl.get_platforms() if "Portable" in p.name).get_devices())
    queue = cl.CommandQueue(context)
    kernel = getattr(cl.Program(context, source.read_text()).build(), launch["entry"])
    arrays = {name: np.load(saved / f"{name}.npy") for name in launch["buffers"]}
    out = np.zeros_like(arrays["out"])
    buffers = {
        name: cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array)
        for name, array in {**arrays, "out": out}.items()
    }
    args = [buffers[arg["buffer"]] if "buffer" in arg else np.uint32(arg["u32"]) for arg in launch["args"]]
    times = []
    for _ in range(3):
        before = time.process_time()
        kernel(queue, launch["grid"], launch["workgroup"], *args).wait()
        times.append(time.process_time() - before)
    cl.enqueue_copy(queue, out, buffers["out"])
    if not np.array_equal(out, arrays["out"]):
        sys.exit("PoCL and halfwave disagree")
    print(min(times))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
