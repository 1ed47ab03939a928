#include "ui/widgets/open_file.h"

#include "core/io/arrays/encoding.h"
#include "core/io/files.h"
#include "ui/sandbox/matrices.h"
#include "ui/scene/imports.h"
#include "ui/scene/resources.h"
#include "ui/widgets/lectures/recent_files.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QJsonDocument>
#include <QMenu>
#include <QMimeData>

namespace attnlab {
namespace {

constexpr qint64 largestAttendFile = 64 << 20;

Edit editThatOpens(const QString& path) {
    const QFileInfo file(path);
    if (file.suffix().toLower() == "json" && file.size() <= largestAttendFile) {
        const std::string text = decodedText(readFile(toPath(path)));
        const QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
        if (json.contains("Q") || json.contains("X"))
            return sandbox::open(parseAttendInput(text));
    }
    return importAttention(path);
}

void readThenApply(Workspace& workspace, const QString& path, Edit (*read)(const QString&)) {
    workspace.runInBackground([&workspace, path, read] {
        QMetaObject::invokeMethod(&workspace, [&workspace, edit = read(path)] { workspace.apply(edit); });
        return QString();
    });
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
    if (path.endsWith(".attnlab", Qt::CaseInsensitive) && !QFileInfo(path).isDir())
        return emit workspace.lectureFileChosen(path);
    if (QFileInfo::exists(path))
        rememberFile(path);
    if (QFileInfo(path).isDir())
        return emit workspace.modelFolderChosen(QDir(path).absolutePath());
    readThenApply(workspace, path, editThatOpens);
}

void askAndOpenFile(QWidget* parent, Workspace& workspace) {
    const QString path = QFileDialog::getOpenFileName(
        parent, i18n("Open"), {},
        i18n("Files that Attention Lab reads") +
            " (*.attnlab *.npy *.npz *.safetensors *.json *.csv *.tsv *.txt);;" + i18n("All files") + " (*)");
    if (!path.isEmpty())
        openFile(workspace, path);
}

void addOpenActions(QMenu& menu, Workspace& workspace) {
    QWidget* parent = menu.parentWidget();
    menu.addAction(i18n("Open…"), &workspace, [parent, &workspace] { askAndOpenFile(parent, workspace); })
        ->setShortcut(QKeySequence::Open);
    menu.addAction(i18n("Open tokens for the array…"), &workspace, [parent, &workspace] {
        if (const QString path = QFileDialog::getOpenFileName(parent, i18n("Open")); !path.isEmpty())
            readThenApply(workspace, path, [](const QString& file) { return importTokens(file); });
    });
}

void acceptDroppedFiles(QWidget& window, Workspace& workspace) {
    window.setAcceptDrops(true);
    window.installEventFilter(new DropFilter(window, workspace));
}

} // namespace attnlab
