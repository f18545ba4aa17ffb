"""Translation, in whichever direction the typed sentence calls for."""

from nlplab_gui.models.channel.pairs import pair_sets
from nlplab_gui.models.channel.translation import TranslationModel
from nlplab_gui.ui.panels.channel.task_view import LANGUAGES, TaskView


class TranslationView(TaskView[TranslationModel]):
    model_class = TranslationModel
    prompt = "English or Chinese"
    channel = "The channel turns each word into a foreign one. It learnt how from the pairs under Alignment."
    languages = LANGUAGES | {"built-in": "Trained on the pairs"}

    def build_channel_controls(self) -> None:
        self.controls.choice("pair_set", "Learn from", pair_sets)
