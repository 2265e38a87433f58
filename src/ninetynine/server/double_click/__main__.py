"""The entry point of the program that a double-click on `Ninety-Nine.exe` starts."""

import sys

from ninetynine.server.double_click.starting import main

if __name__ == "__main__":
    sys.exit(main())
