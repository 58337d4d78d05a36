import sys

from solve_shot.server.cli import main

sys.exit(main())
