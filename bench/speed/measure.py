"""The Python side of measure.ts."""

import json
import os
import re
import resource
import sys
import time

MOST_RUNS = 10
ENOUGH_SECONDS = 2


def measure(work, answer):
    """Times `work`, repeating it while it is short. `answer` turns its result into flat numbers."""
    whole = os.environ.get("HAR_BENCH_WHOLE") == "1"
    start = 0 if whole else now()
    result = work()
    times = [now() - start]
    peak = peak_megabytes()
    numbers = [float(value) for value in answer(result)]
    while not whole and len(times) < MOST_RUNS and sum(times) < ENOUGH_SECONDS:
        start = now()
        work()
        times.append(now() - start)
    # JavaScript writes NaN and the infinities as null.
    numbers = [value if value - value == 0 else None for value in numbers]
    report = {"seconds": min(times), "firstSeconds": times[0], "peakMb": peak, "answer": numbers}
    with open(os.environ.get("HAR_BENCH_REPORT", sys.stdout.fileno()), "w") as file:
        json.dump(report, file)


def now():
    if os.environ.get("HAR_BENCH_WALL") == "1":
        return time.time() - float(os.environ["HAR_BENCH_STARTED"]) / 1000
    return time.process_time()


def peak_megabytes():
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    with open("/proc/self/status") as status:
        return int(re.search(r"VmHWM:\s*(\d+)", status.read())[1]) / 1024
