"""`python -m rulec`."""

import os
import sys

# Python puts the current folder first, where a stranger's project could hold a `click.py` of its own.
if not sys.flags.safe_path and sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):
    del sys.path[0]

from rulec.cli import main

main(prog_name="rulec")
