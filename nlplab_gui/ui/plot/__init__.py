"""The one place that knows pyqtgraph. Views use `plot.Plot`."""

import os

os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
