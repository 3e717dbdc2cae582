import sys

from tests.tui.monkey.long_run import main

sys.exit(main(*map(int, sys.argv[1:])))
