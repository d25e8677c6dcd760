"""Prints the speed and memory tables of docs/measurements.md. Linux only, since memory comes from /proc.

python -m benchmarks FILE... (the last one a book, in plain text)
"""

import sys
from pathlib import Path

from benchmarks import bot, history, interfaces

files = [Path(argument) for argument in sys.argv[1:]]
if not files:
    sys.exit(__doc__)
interfaces.main(files)
history.main()
bot.main(files[-1])
