"""Pinyin input."""

from nlplab_gui.models.channel.pinyin import PinyinModel
from nlplab_gui.ui.panels.channel.task_view import TaskView


class PinyinView(TaskView[PinyinModel]):
    model_class = PinyinModel
    prompt = "Pinyin"
    channel = "The channel writes each character as its sound, and many characters share one sound."
