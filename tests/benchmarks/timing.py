"""What the benchmarks share."""

import gzip
import sys
import tempfile
import time
from pathlib import Path

import psutil

DICTIONARIES = [Path("/usr/share/dictd", name) for name in ("gcide.dict.dz", "wn.dict.dz")]


def best_of(function, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return min(times)


def scratch_folder():
    folder = Path(tempfile.gettempdir(), "nlplab-benchmarks")
    folder.mkdir(exist_ok=True)
    return folder


def large_text():
    """About 10 million words of UTF-8, from Debian's dict-gcide and dict-wn."""
    path = scratch_folder() / "dictionaries.txt"
    if not path.exists():
        if not all(source.exists() for source in DICTIONARIES):
            raise SystemExit(f"Install dict-gcide and dict-wn, or put 10 million words in {path}.")
        text = b"".join(gzip.decompress(source.read_bytes()) for source in DICTIONARIES).decode(
            "cp1252", "replace"
        )
        path.write_bytes(text.encode())
    return path


def print_row(name, ours, peer=None, peer_name=""):
    """Times are in seconds."""
    against = f"   {peer_name} {peer * 1000:,.1f} ms: {peer / ours:.2f} times as fast" if peer else ""
    print(f"{name:<58}{ours * 1000:>11,.1f} ms{against}", flush=True)


def peak_megabytes():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
