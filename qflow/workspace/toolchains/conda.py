"""A script: `conda.py INSTALLER PREFIX SPEC...`. Exit status 3 means that no build matches.

Each package is checked against the SHA-256 in conda-forge's index, and none of its scripts run.
"""

import asyncio
import os
import sys


async def install(prefix: str, specs: list[str]) -> int:
    import rattler
    from rattler.exceptions import SolverError

    try:
        packages = await rattler.solve(["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect())
    except SolverError as error:
        print(error, file=sys.stderr)
        return 3
    await rattler.install(packages, prefix, execute_link_scripts=False, show_progress=False)
    return 0


if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])
    # The installer's threads sometimes crash an interpreter that shuts down in the usual way.
    os._exit(asyncio.run(install(sys.argv[2], sys.argv[3:])))
