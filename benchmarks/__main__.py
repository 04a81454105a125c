"""Run every benchmark, or those named: ``python -m benchmarks [solver features ...]``."""

import subprocess
import sys
from pathlib import Path

scripts = {path.stem: path for path in sorted(Path(__file__).parent.glob("[!_]*.py"))}
if unknown := set(sys.argv[1:]) - set(scripts):
    sys.exit(f"no benchmark is called {', '.join(unknown)}: choose from {', '.join(scripts)}")
missed = []
for name in sys.argv[1:] or scripts:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, scripts[name]]).returncode:
        missed.append(name)
sys.exit(f"failed, or missed a target: {', '.join(missed)}" if missed else 0)
