"""Short ways to put files before the readers."""

from nlplab_gui.core.corpus.loading import read_documents
from nlplab_gui.core.corpus.read_options import ReadOptions


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read(folder, name, content, **options):
    return read_documents([write(folder, {name: content}) / name], ReadOptions(**options))[0]


def text_of(folder, name, content, **options):
    [document] = read(folder, name, content, **options)
    return document.utf8.decode()
