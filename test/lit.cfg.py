"""lit's settings. `config` is supplied by lit and filled by lit.site.cfg.py."""
# ruff: noqa: F821

import os
import shutil

import lit.formats

config.name = "warplint"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".cl", ".hip", ".ll", ".test"]
config.excludes = ["Inputs", "fuzz", "truth", "unit"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.binary_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.binary_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["WARPLINT_CACHE_DIR"] = os.path.join(config.test_exec_root, "cache")

config.environment["WARPLINT_VERIFY_IR"] = "1"

config.substitutions += [
    ("%python", config.python),
    ("%expect", f"{config.python} {config.source_dir}/utils/testing/expect.py"),
    ("%root", config.source_dir),
    ("%build", config.binary_dir),
    # `%exits 2 warplint ...` passes only on that exit code; `not` would accept 1 for 2.
    ("%exits", """sh -c '"$@"; test $? -eq "$0"'"""),
]

if os.path.exists("/usr/lib/clc/amdgcn-amd-amdhsa.bc"):
    config.available_features.add("libclc")
if shutil.which("nvcc"):
    config.available_features.add("nvcc")
if os.path.isdir(os.path.join(config.binary_dir, "lib", "warplint", "include", "cccl")):
    config.available_features.add("cccl")
