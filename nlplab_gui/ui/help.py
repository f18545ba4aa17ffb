"""The manual, a page for each tab."""

from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from nlplab_gui.core.resources import RESOURCES
from nlplab_gui.ui import theme
from nlplab_gui.ui.registry import TABS
from nlplab_gui.ui.widgets.basics import row

PAGES = {**TABS, "teaching": "Lessons and keys"}


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("NLP Lab help")
        self.pages, self.text = QListWidget(), QTextBrowser(openLinks=False)
        self.pages.setAccessibleName("Help pages")
        self.text.setAccessibleName("Help")
        self.pages.addItems(list(PAGES.values()))
        self.pages.setSpacing(3)
        self.pages.setFixedWidth(theme.px(160))
        self.pages.currentRowChanged.connect(self._load)
        self.setLayout(row(self.pages, (self.text, 1), spacing=0))
        self.resize(min(theme.px(880), parent.width()), min(theme.px(620), parent.height()))

    def show_page(self, page: str, section: str = "") -> None:
        self.pages.setCurrentRow(list(PAGES).index(page))
        self.show()
        self.raise_()
        self.activateWindow()
        self.text.setFocus()
        document, top = self.text.document(), 0
        blocks = (document.findBlockByNumber(number) for number in range(document.blockCount()))
        headings = [block for block in blocks if block.blockFormat().headingLevel() == 2]
        # The first view's section follows the introduction, which is worth reading too.
        for heading in headings[1:]:
            if heading.text() == section:
                top = round(document.documentLayout().blockBoundingRect(heading).top())
        self.text.verticalScrollBar().setValue(top)

    def _load(self, index: int) -> None:
        document = self.text.document()
        document.setDocumentMargin(theme.px(18))
        markdown = (RESOURCES / "help" / f"{list(PAGES)[index]}.md").read_text(encoding="utf-8")
        features = QTextDocument.MarkdownFeature
        document.setMarkdown(markdown, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        for number in range(document.blockCount()):
            block = document.findBlockByNumber(number)
            if (shape := block.blockFormat()).headingLevel() > 1:
                shape.setTopMargin(theme.px(20))
                shape.setBottomMargin(theme.px(6))
                QTextCursor(block).setBlockFormat(shape)
