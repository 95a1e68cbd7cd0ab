import os
import sys

from alak_gtp.cli import main

# `python -m` puts the working folder first, where a user's own `engines` could hide ours.
if not sys.flags.safe_path and sys.path[0] == os.getcwd():
    sys.path.append(sys.path.pop(0))
sys.exit(main())
