"""Spelling correction."""

from nlplab_gui.models.channel.spelling import SpellingModel
from nlplab_gui.ui.panels.channel.task_view import TaskView


class SpellingView(TaskView[SpellingModel]):
    model_class = SpellingModel
    prompt = "As typed"
    channel = "The channel slips on the keys and spells by ear. Likely slips cost fewer bits."
