"""Word segmentation."""

from nlplab_gui.models.channel.segmentation import SegmentationModel
from nlplab_gui.ui.panels.channel.task_view import TaskView


class SegmentationView(TaskView[SegmentationModel]):
    model_class = SegmentationModel
    prompt = "Text without spaces"
    channel = "The channel deletes the spaces. Every split explains the text equally well."
