#include "ui/window/import/open_file.h"

#include "ui/course/markdown_lecture.h"
#include "ui/window/import/file_reader.h"
#include "ui/window/lecture/recent_files.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>
#include <QRegularExpression>

namespace attnlab {
namespace {

/// By its name, or by the format that it states, as “Week 6.1” does. JSON's keys come in any order.
bool isLectureFile(const QString& path) {
    constexpr qint64 searched = 1 << 20;
    if (path.endsWith(".attnlab", Qt::CaseInsensitive) || isMarkdownLecture(path))
        return !QFileInfo(path).isDir();
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return false;
    QByteArray ends = file.read(searched);
    file.seek(std::max(file.pos(), file.size() - searched));
    ends += file.read(searched);
    static const QRegularExpression start(R"(^(\xEF\xBB\xBF)?\s*\{)");
    static const QRegularExpression format(R"("format"\s*:\s*"attnlab-lecture")");
    const QString text = QString::fromLatin1(ends);
    return text.contains(start) && text.contains(format);
}

class DropFilter : public QObject {
public:
    DropFilter(QWidget& window, Workspace& workspace) : QObject(&window), workspace_(workspace) {}

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
            return false;
        auto* drop = static_cast<QDropEvent*>(event);
        const QUrl url = drop->mimeData()->urls().value(0);
        if (!url.isLocalFile())
            return false;
        drop->acceptProposedAction();
        if (event->type() == QEvent::Drop)
            openFile(workspace_, url.toLocalFile());
        return true;
    }

private:
    Workspace& workspace_;
};

} // namespace

void openFile(Workspace& workspace, const QString& path) {
    if (isLectureFile(path))
        return emit workspace.lectureFileChosen(path);
    if (QFileInfo::exists(path))
        rememberFile(path);
    if (QFileInfo(path).isDir())
        return emit workspace.modelFolderChosen(QDir(path).absolutePath());
    FileReader::of(workspace).read({path});
}

void askAndOpenFile(QWidget* parent, Workspace& workspace) {
    const QString path = QFileDialog::getOpenFileName(
        parent, i18n("Open"), {},
        i18n("Files that Attention Lab reads") +
            " (*.attnlab *.md *.npy *.npz *.safetensors *.json *.csv *.tsv *.txt);;" + i18n("All files") +
            " (*)");
    if (!path.isEmpty())
        openFile(workspace, path);
}

void addOpenActions(QMenu& menu, Workspace& workspace) {
    QWidget* parent = menu.parentWidget();
    menu.addAction(i18n("Open…"), &workspace, [parent, &workspace] { askAndOpenFile(parent, workspace); })
        ->setShortcut(QKeySequence::Open);
    menu.addAction(i18n("Open tokens for the array…"), &workspace, [parent, &workspace] {
        if (const QString path = QFileDialog::getOpenFileName(parent, i18n("Open")); !path.isEmpty())
            FileReader::of(workspace).read({path, ReadingDialog::Content::Tokens});
    });
    FileReader& reader = FileReader::of(workspace);
    QAction* again = menu.addAction(i18n("Change how the table is read…"), &reader,
                                    [&reader] { reader.askAboutLastText(); });
    again->setObjectName("read again");
    again->setEnabled(reader.hasLastText());
    QObject::connect(&menu, &QMenu::aboutToShow, again,
                     [again, &reader] { again->setEnabled(reader.hasLastText()); });
}

void acceptDroppedFiles(QWidget& window, Workspace& workspace) {
    FileReader::of(workspace).setWindow(window);
    window.setAcceptDrops(true);
    window.installEventFilter(new DropFilter(window, workspace));
}

} // namespace attnlab
