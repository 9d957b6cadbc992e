#!/usr/bin/env python3
"""Fetches NVIDIA's wheels at their pinned versions, for the demo, the tests and the benchmarks.

Prints the folder of each wheel, one to a line. Any of them can be an entry of DYNRTC_PATH.
driver-RELEASE is the wheel with that release's cuda.h, and parser is the generator's pycparser.
"""

from __future__ import annotations

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor

from generator.driver import PARSER
from generator.model import DRIVER, LIBRARIES, GeneratorError, load_facts
from generator.wheels import PLATFORMS, fetch, host_platform, wheel_folder

# The CUDA and CCCL headers, which come in wheels of their own.
HEADER_PINS = {
    "headers-12": ["nvidia-cuda-runtime-cu12==12.9.79", "nvidia-cuda-cccl-cu12==12.9.27"],
    "headers-13": ["nvidia-cuda-runtime==13.5.76", "nvidia-cuda-cccl==13.3.5.0.6"],
}


def pin_sets() -> dict[str, list[str]]:
    """The wheels that each name on the command line stands for."""
    releases = load_facts()["releases"]
    sets = {
        release: [entry[library.key] for library in LIBRARIES if library.key in entry]
        for release, entry in releases.items()
    }
    newest = [pins for pins in sets.values() if len(pins) == len(LIBRARIES)][-1]
    drivers = {
        f"driver-{release}": [entry[DRIVER.key]] if DRIVER.key in entry else [] for release, entry in releases.items()
    }
    return {
        **sets,
        "newest": newest,
        "all": [pin for pins in sets.values() for pin in pins],
        **HEADER_PINS,
        **drivers,
        "driver-all": [pin for pins in drivers.values() for pin in pins],
        "parser": [PARSER],
    }


def main() -> None:
    sets = pin_sets()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--platform", choices=PLATFORMS, default=host_platform())
    parser.add_argument("names", nargs="+", choices=sets)
    arguments = parser.parse_args()
    pins = dict.fromkeys(pin for name in arguments.names for pin in sets[name])
    with ThreadPoolExecutor(3) as pool:
        for pin in pool.map(lambda pin: fetch(pin, arguments.platform), pins):
            print(wheel_folder(pin, arguments.platform))


if __name__ == "__main__":
    try:
        main()
    except (GeneratorError, OSError) as error:
        sys.exit(f"fetch.py: {error}")
