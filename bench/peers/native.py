"""Prints cuBLAS's time for one f32 matrix multiply, in ms, with TF32 off: native.py SIZE..."""
import json, statistics, sys, time
import torch

torch.backends.cuda.matmul.allow_tf32 = False


def per_call_ms(a, b, calls):
    start = time.perf_counter()
    for _ in range(calls):
        a @ b
    torch.cuda.synchronize()
    return 1e3 * (time.perf_counter() - start) / calls


def steady_ms(size):
    a, b = (torch.rand(size, size, device="cuda") - 0.5 for _ in range(2))
    per_call_ms(a, b, 1)
    calls = int(100 / per_call_ms(a, b, 10)) + 1
    return statistics.median([per_call_ms(a, b, calls) for _ in range(10)][5:])


print(json.dumps({size: steady_ms(int(size)) for size in sys.argv[1:]}))
