#include "ui/window/help/manual.h"

#include "ui/window/help/manual_page.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QDialog>
#include <QDir>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QShortcut>

namespace attnlab {
namespace {

constexpr int pathRole = Qt::UserRole;
constexpr int wordsRole = Qt::UserRole + 1;

/// The README and the first ten minutes in the interface's language, and then every page by its first
/// heading.
void listPages(QListWidget& list, const QDir& folder) {
    const QString ending = language() == Language::Chinese ? ".zh.md" : ".md";
    const QStringList leading{folder.filePath("README" + ending),
                              folder.filePath("docs/first-ten-minutes" + ending)};
    QStringList paths = leading;
    for (const QFileInfo& file : QDir(folder.filePath("docs")).entryInfoList({"*.md"}, QDir::Files))
        paths << file.filePath();
    paths.removeDuplicates();
    QList<QListWidgetItem*> items;
    for (const QString& path : paths) {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly))
            continue;
        const QString words = QString::fromUtf8(file.readAll());
        items << new QListWidgetItem(words.section('\n', 0, 0).remove('#').trimmed());
        items.last()->setData(pathRole, path);
        items.last()->setData(wordsRole, words);
    }
    if (items.size() > leading.size())
        std::ranges::sort(items.begin() + leading.size(), items.end(), {}, &QListWidgetItem::text);
    for (QListWidgetItem* item : items)
        list.addItem(item);
}

class ManualWindow : public QDialog {
public:
    ManualWindow(const QDir& folder, QWidget& parent) : QDialog(&parent) {
        setObjectName("manual");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(i18n("Manual"));
        search_->setPlaceholderText(i18n("Search the manual"));
        search_->setAccessibleName(search_->placeholderText());
        search_->setFixedWidth(250);
        pages_->setAccessibleName(i18n("Pages of the manual"));
        pages_->setFixedWidth(250);
        pages_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        page_->setAccessibleName(windowTitle());
        listPages(*pages_, folder);
        auto* grid = new QGridLayout(this);
        grid->addWidget(search_, 0, 0);
        grid->addWidget(pages_, 1, 0);
        grid->addWidget(page_, 0, 1, 2, 1);
        connect(pages_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
            if (item)
                showPage(*item);
        });
        connect(page_, &QTextBrowser::sourceChanged, this, &ManualWindow::markPage);
        connect(search_, &QLineEdit::textChanged, this, &ManualWindow::search);
        connect(search_, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
        new QShortcut(QKeySequence::Find, this, [this] { search_->setFocus(); });
        resize(QSize(1120, 780).boundedTo(parent.size()));
        pages_->setCurrentRow(0);
    }

private:
    void showPage(const QListWidgetItem& item) {
        page_->setSource(QUrl::fromLocalFile(item.data(pathRole).toString()));
        page_->moveCursor(QTextCursor::Start);
        page_->find(search_->text());
    }

    void markPage(const QUrl& source) {
        const QSignalBlocker quiet(pages_);
        for (int row = 0; row < pages_->count(); ++row)
            if (pages_->item(row)->data(pathRole) == source.toLocalFile())
                pages_->setCurrentRow(row);
    }

    /// Leaves in the list the pages that have the words, and shows the first place.
    void search(const QString& words) {
        QListWidgetItem* first = nullptr;
        for (int row = 0; row < pages_->count(); ++row) {
            QListWidgetItem* item = pages_->item(row);
            item->setHidden(!item->data(wordsRole).toString().contains(words, Qt::CaseInsensitive));
            if (!item->isHidden() && (!first || item == pages_->currentItem()))
                first = item;
        }
        if (first && !words.isEmpty())
            showPage(*first);
    }

    void findNext() {
        if (page_->find(search_->text()))
            return;
        for (int step = 1; step <= pages_->count(); ++step)
            if (const auto* item = pages_->item((pages_->currentRow() + step) % pages_->count());
                !item->isHidden())
                return showPage(*item);
    }

    QLineEdit* search_ = new QLineEdit;
    QListWidget* pages_ = new QListWidget;
    ManualPage* page_ = new ManualPage;
};

} // namespace

void showManual(QWidget& parent) {
    const QDir folder(resourcePath("../doc/attnlab"));
    if (!folder.exists("docs"))
        throw Error("The manual isn’t installed: %1 is missing.",
                    QDir::toNativeSeparators(folder.filePath("docs")));
    auto* manual = parent.findChild<QDialog*>("manual");
    if (!manual)
        manual = new ManualWindow(folder, parent);
    manual->show();
    manual->raise();
    manual->activateWindow();
}

} // namespace attnlab
