import sys

from solve_shot.cli import main

sys.exit(main())
