import sys

from alak_gtp.cli.main import main

sys.exit(main())
