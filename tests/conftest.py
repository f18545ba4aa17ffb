import gc
import os
import tempfile

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if "NLPLAB_HOME" not in os.environ:
    _home = tempfile.TemporaryDirectory(prefix="nlplab-tests-")
    os.environ["NLPLAB_HOME"] = _home.name

import pytest

from tests.driving import settle


@pytest.fixture
def workspace(qapp, caplog):
    """A workspace with Tom Sawyer active. The test fails if a job fails unexpectedly."""
    from nlplab_gui.models.workspace import Workspace

    # As in the app, cycles are collected on the GUI thread only.
    gc.disable()
    made = Workspace()
    made.activate(made.active)
    settle(made)
    yield made
    made.jobs.close()
    gc.collect(1)
    gc.enable()
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.fixture
def open_view(qtbot, workspace):
    """Shows one view, by its registry id, and waits for its result."""
    from nlplab_gui.ui import theme
    from nlplab_gui.ui.registry import VIEWS

    theme.current().apply(dark=False, scale=1.0)

    def open_view(view_id, **settings):
        view = VIEWS[view_id].view_class()(workspace)
        qtbot.addWidget(view)
        view.model.update(**settings)
        view.resize(1280, 620)
        view.show()
        settle(workspace)
        return view

    return open_view
