"""Holds `warplint occupancy` against the `; Occupancy:` comments of llc."""

import itertools
import json
import random
import re
import subprocess
import sys

WAVES = {"gfx90a": 8, "gfx942": 8, "gfx950": 8, "gfx1030": 16, "gfx1100": 16}
WAVES |= {"gfx906": 10, "gfx908": 10, "gfx1101": 16, "gfx1151": 16, "gfx1200": 16, "gfx1201": 16}
THREADS = (32, 64, 96, 128, 192, 256, 320, 512, 640, 1024)
REGISTERS = (8, 24, 41, 64, 65, 72, 81, 96, 100, 128, 129, 169, 200, 256)
SHARED = (4, 1000, 4096, 6000, 9000, 16384, 22000, 32768, 40000, 65536)
KERNEL = """
@lds{at} = internal addrspace(3) global [{shared} x i8] poison, align 4
define amdgpu_kernel void @k{at}() "amdgpu-flat-work-group-size"="{threads},{threads}" {{
  store volatile i8 0, ptr addrspace(3) @lds{at}
  call void asm sideeffect "", "~{{v{last}}}"()
  ret void
}}
"""

count = int(sys.argv[1]) if len(sys.argv) > 1 else 100
compared = wrong = 0
for arch, most in WAVES.items():
    cases = random.Random(arch).sample(list(itertools.product(THREADS, REGISTERS, SHARED)), count)
    source = "".join(
        KERNEL.format(at=at, threads=threads, last=registers - 1, shared=shared)
        for at, (threads, registers, shared) in enumerate(cases)
    )
    llc = ["llc", "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={arch}"]
    listing = subprocess.run(llc, input=source, capture_output=True, text=True, check=True).stdout
    answers = re.findall(r"; NumVgprs: (\d+).*?; Occupancy: (\d+)", listing, re.DOTALL)
    assert len(answers) == len(cases)
    for (threads, _, shared), (registers, waves) in zip(cases, answers):
        options = f"--arch {arch} --block {threads} --registers {registers} --shared {shared}"
        run = subprocess.run(
            ["warplint", "occupancy", "--format=json", *options.split()], capture_output=True
        )
        ours = json.loads(run.stdout)
        # The back end gives a figure even for a block that cannot launch.
        if ours["blocks_per_sm"] == 0:
            continue
        compared += 1
        if ours["fraction"] * most != int(waves):
            wrong += 1
            print(f"{options}: {ours['fraction'] * most} waves, but the back end says {waves}")
print(f"{wrong} of {compared} differ")
sys.exit(wrong > 0 or compared < 3 * count)
