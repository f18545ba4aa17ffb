import sys

from nlplab_gui.app import main

sys.exit(main())
