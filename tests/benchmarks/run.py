"""Every benchmark, as one Markdown table. Each part first checks that both sides give the same answers.

It needs the `bench` extra, and for `javascript` Node and `npm install`. It exits with 1 if a target is missed.
"""

import argparse
import os
import platform
import re
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

USUAL = ("lookups", "formulas", "rules", "imports", "odds", "builds", "javascript")
SLOW = ("growth", "games", "cold_build", "watching", "volumes", "screen", "page", "studio")
BY_HAND, MOST_SLOWDOWN = "hand-written Python", 1.5
MOST_MEGABYTES, MOST_GROWTH = 300, 12
MEGABYTES = "{:.0f} MB".format
SAVES = 200
VERDICTS = {True: "yes", False: "**no**", None: ""}
# How many times quicker than its peer each kind of work must be, by the start of its name.
SPEEDUPS = {
    "Lookup, 20 ranges": 40,
    "Lookup, 1,000 ranges": 500,
    "Lookup, three keys": 30,
    "`max(": 6,
    "`3d6": 20,
    "`4d6": 20,
    "Import": 1,
    "Odds": 5,
    "Build": 3,
}
MOST_JAVASCRIPT_SLOWDOWN = 2
JAVASCRIPT_SPEEDUPS = {"zen-engine": 500, "rpg-dice-roller": 10}


def duration(seconds):
    size, unit = next((each for each in ((1, "s"), (1e-3, "ms"), (1e-6, "µs")) if seconds >= each[0]), (1e-9, "ns"))
    return f"{seconds / size:.3g} {unit}"


def at_most(work, peer, ours, theirs, most, show=duration):
    return (
        work,
        peer,
        show(ours),
        show(theirs),
        f"{ours / theirs:.2f}× the cost",
        f"at most {most}×",
        ours <= theirs * most,
    )


def against_peer(work, peer, ours, theirs):
    if peer == BY_HAND:
        return at_most(work, peer, ours, theirs, MOST_SLOWDOWN)
    least = next(times for start, times in SPEEDUPS.items() if work.startswith(start))
    target, is_met = f"at least {least}×", theirs >= ours * least
    if memory := re.search(r"(\d+) MB", work):
        target, is_met = f"{target}, under {MOST_MEGABYTES} MB", is_met and int(memory[1]) < MOST_MEGABYTES
    return work, peer, duration(ours), duration(theirs), f"{theirs / ours:,.1f}× as fast", target, is_met


def under(work, measured, most, show=duration):
    """A row for a figure that is held to a fixed target, or to none, and has no peer."""
    return work, "", show(measured), "", "", f"under {show(most)}" if most else "none", most and measured < most


def page_rows():
    for name, size, timings, is_bundled in import_module("page").measure():
        yield under(f"Size of {name}", size, 500_000 if is_bundled else None, lambda size: f"{size / 1000:,.0f} kB")
        for device, timing in timings.items():
            yield under(f"Usable: {name}, {device}", timing.usable, 1 if is_bundled else None)
            yield under(f"A tap: {name}, {device}", timing.tap, 0.1)


def against_javascript_peer(work, peer, ours, theirs):
    work = f"JavaScript: {work}"
    if peer not in JAVASCRIPT_SPEEDUPS:
        return at_most(work, peer, ours, theirs, MOST_JAVASCRIPT_SLOWDOWN)
    least, ratio = JAVASCRIPT_SPEEDUPS[peer], f"{theirs / ours:,.1f}× as fast"
    return work, peer, duration(ours), duration(theirs), ratio, f"at least {least}×", theirs >= ours * least


def rows(part):
    if part == "javascript":
        yield from (against_javascript_peer(*measured) for measured in import_module(part).measure())
    elif part == "growth":
        for work, small, large in import_module(part).measure():
            yield at_most(f"Time: {work}", "the smaller build", large.seconds, small.seconds, MOST_GROWTH)
            sizes = large.megabytes, small.megabytes
            yield at_most(f"Memory: {work}", "the smaller build", *sizes, MOST_GROWTH, MEGABYTES)
    elif part == "games":
        for work, cost, kept in import_module(part).measure():
            times = duration(cost.seconds), duration(kept.seconds), f"{cost.seconds / kept.seconds:.2f}× the cost"
            yield f"{work} ({cost.megabytes:.0f} MB)", "nothing changed", *times, "none", None
    elif part == "cold_build":
        ours, theirs = import_module(part).measure()
        yield at_most("Build three packs, by the clock", "commit 271f660", ours.clock, theirs.clock, 0.5)
        yield at_most("Build three packs, processor time", "commit 271f660", ours.processor, theirs.processor, 0.5)
        sizes = (
            MEGABYTES(ours.megabytes),
            MEGABYTES(theirs.megabytes),
            f"{ours.megabytes / theirs.megabytes:.2f}× the cost",
        )
        yield "Build three packs, memory", "commit 271f660", *sizes, "under 600 MB", ours.megabytes < 600
    elif part == "volumes":
        printing, peer = import_module("printing"), "300 tables"
        for kind, written in (("ten-row", printing.tables), ("linked", printing.linked_tables)):
            (large, small), work = printing.books(written), f"Print 3,000 {kind} tables"
            yield at_most(f"{work}, processor time", peer, large.processor, small.processor, MOST_GROWTH)
            sizes = MEGABYTES(large.megabytes), MEGABYTES(small.megabytes)
            ratio = f"{large.megabytes / small.megabytes:.2f}× the cost"
            yield f"{work}, memory", peer, *sizes, ratio, "under 1 GB", large.megabytes * 2**20 < 10**9
    elif part == "screen":
        ours, theirs = import_module("printing").screens()
        yield at_most("Build a four-panel screen", "commit 56c6213", ours.processor, theirs.processor, 1)
    elif part == "page":
        yield from page_rows()
    elif part == "studio":
        for work, measured, most in import_module("studio_speed").measure():
            yield under(f"Studio: {work}", measured, most, MEGABYTES if work.startswith("Memory") else duration)
    elif part == "watching":
        save, cold, sizes = import_module(part).measure(SAVES)
        yield at_most("A save under `--watch`", "a cold build", save, cold, 0.5)
        held = max(sizes[SAVES // 2 :]), max(sizes[: SAVES // 2])
        yield at_most(f"Memory: the last {SAVES // 2} saves", f"the first {SAVES // 2}", *held, 1.1, MEGABYTES)
    else:
        yield from (against_peer(*measured) for measured in import_module(part).measure())


def hardware():
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text(encoding="utf-8")) if details.exists() else None
    peers = ", ".join(f"{name} {version(name)}" for name in ("zen-engine", "d20", "icepool", "PyYAML"))
    machine = f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {platform.system()}"
    return f"{machine}; {platform.python_implementation()} {platform.python_version()}; {peers}."


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts_help = f"any of {', '.join(USUAL)} (the default), {', '.join(SLOW)}"
    parser.add_argument("parts", nargs="*", metavar="PART", help=parts_help)
    parts = parser.parse_args().parts or USUAL
    if unknown := set(parts) - {*USUAL, *SLOW}:
        parser.error(f"there is no part {min(unknown)}; choose {parts_help}")
    print(hardware(), "", "| Work | Peer | rulec | The peer | Ratio | Target | Met |", "|---" * 7 + "|", sep="\n")
    all_met = True
    for part in parts:
        for *cells, is_met in rows(part):
            print(f"| {' | '.join(cells)} | {VERDICTS[is_met]} |", flush=True)
            all_met &= is_met is not False
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
