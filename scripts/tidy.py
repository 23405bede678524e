"""Runs clang-tidy on every C++ source, in a few batches, and remembers the batches that passed.

Most of clang-tidy's time goes into the headers of Qt and Eigen, so a batch is linted as one file. The names
that are private to its sources must therefore differ.
Usage: tidy.py BUILD [BATCH...]
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from pathlib import Path

TIDY = os.environ.get("CLANG_TIDY", "clang-tidy-19")
ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "plml" / "tidy"
# A source belongs to the first that matches it. The slowest come first.
BATCHES = {
    "ui": "ui/|app/explorer/",
    "core-tests": "tests/core/",
    "numerics": "core/(base|data|search|learn|embed|evaluate|inspect)/",
    "ui-tests": "tests/(ui|bench|stress|support)/",
    "scene": "core/(project|live|scene|session)/|tests/random/",
    "tables": "core/(storage|tables|teach|texts|interact)/",
    "web": "app/web/",
    "programs": "",
}


def flags_by_source(build: Path) -> dict[Path, list[str]]:
    """The include paths and definitions that the build gives each of the project's own sources."""
    found = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags = [word for word in words if word.startswith(("-I", "-D"))]
        flags += [word + following for word, following in pairwise(words) if word == "-isystem"]
        source = Path(entry["file"])
        merged = re.findall(r'#include "(/.*)"', source.read_text()) if source.name.startswith("unity_") else [source]
        found.update({Path(each): flags for each in merged})
    return found


@cache
def included(source: Path) -> frozenset[Path]:
    """The file itself and every header of the project that it reaches."""
    headers = [ROOT / name for name in re.findall(r'#include "(.*\.h)"', source.read_text())]
    return frozenset([source]).union(*(included(header) for header in headers if header.exists()))


def fingerprint(sources: list[Path], version: str) -> str:
    digest = hashlib.sha256(version.encode())
    for path in sorted({ROOT / ".clang-tidy", Path(__file__).resolve()}.union(*map(included, sources))):
        digest.update(str(path.relative_to(ROOT)).encode() + path.read_bytes())
    return digest.hexdigest()


def batches() -> dict[str, list[Path]]:
    groups: dict[str, list[Path]] = {name: [] for name in BATCHES}
    for source in sorted(source for top in ("ui", "tests", "app", "core") for source in (ROOT / top).rglob("*.cpp")):
        path = source.relative_to(ROOT).as_posix()
        if "node_modules" not in path:
            groups[next(name for name, pattern in BATCHES.items() if re.match(pattern, path))].append(source)
    return groups


def lint(name: str, sources: list[Path], flags: dict[Path, list[str]], build: Path, version: str) -> bool:
    stamp = PASSED / fingerprint(sources, version)
    if stamp.exists():
        return True
    # The static analyzer looks into included sources only under this name.
    merged = build / "tidy" / f"UnifiedSource-{name}.cpp"
    merged.parent.mkdir(exist_ok=True)
    # Each program's main gets a name of its own.
    includes = (f'#define main main_{i} // NOLINT\n#include "{each}"\n#undef main\n' for i, each in enumerate(sources))
    merged.write_text("".join(includes))
    fallback = flags[ROOT / "core/base/text.cpp"] + [f"-I{ROOT}/core/include"]
    arguments = list(dict.fromkeys(flag for source in sources for flag in flags.get(source, fallback)))
    analyzer_depth = ["-Xclang", "-analyzer-config", "-Xclang", "mode=shallow,max-nodes=20000"]
    command = [TIDY, "--quiet", f"--config-file={ROOT}/.clang-tidy", str(merged), "--", "-std=c++20", "-fPIC"]
    # Clang 19 blames libstdc++ 12 for its own stable_sort. The build reports what else is deprecated.
    arguments.append("-Wno-deprecated-declarations")
    done = subprocess.run(command + arguments + analyzer_depth, capture_output=True, text=True, check=False)
    print(f"clang-tidy {name}: {'ok' if done.returncode == 0 else 'FAILED'}", flush=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
        return False
    PASSED.mkdir(parents=True, exist_ok=True)
    stamp.touch()
    return True


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    flags = flags_by_source(build)
    version = subprocess.run([TIDY, "--version"], capture_output=True, text=True, check=True).stdout.split("Default target")[0]
    chosen = {name: sources for name, sources in batches().items() if name.startswith(tuple(sys.argv[2:]) or "")}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = list(pool.map(lambda name: lint(name, chosen[name], flags, build, version), chosen))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
