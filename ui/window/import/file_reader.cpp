#include "ui/window/import/file_reader.h"

#include "core/formats/arrays/encoding.h"
#include "core/formats/arrays/question.h"
#include "core/io/files.h"
#include "ui/library/imports.h"
#include "ui/library/pictures.h"
#include "ui/sandbox/matrices.h"
#include "ui/scene/picture_file.h"
#include "ui/words/resources.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace attnlab {
namespace {

constexpr qint64 largestAttendFile = 64 << 20;

Edit editThatOpens(const FileReader::Request& request) {
    if (request.content == ReadingDialog::Content::Tokens)
        return importTokens(request.path, request.options);
    if (isPictureFile(request.path))
        return showPicture(readPicture(request.path), QFileInfo(request.path).absoluteFilePath());
    const QFileInfo file(request.path);
    if (file.suffix().toLower() == "json" && file.size() <= largestAttendFile) {
        const std::string text = decodedText(readFile(toPath(request.path)), request.options.encoding,
                                             file.fileName().toStdString());
        const QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
        if (json.contains("Q") || json.contains("X"))
            return sandbox::open(parseAttendInput(text));
    }
    return importAttention(request.path, request.options);
}

bool mayBeTable(const FileReader::Request& request) {
    const QFileInfo file(request.path);
    return request.content == ReadingDialog::Content::Arrays && file.isFile() &&
           !isPictureFile(request.path) &&
           !QStringList{"npy", "npz", "safetensors", "json", "xlsx", "pt", "pkl"}.contains(
               file.suffix().toLower());
}

} // namespace

FileReader& FileReader::of(Workspace& workspace) {
    for (QObject* child : workspace.children())
        if (auto* reader = dynamic_cast<FileReader*>(child))
            return *reader;
    return *new FileReader(workspace);
}

void FileReader::read(const Request& request) {
    if (mayBeTable(request))
        lastText_ = request;
    workspace_.runInBackground([this, request] {
        try {
            QMetaObject::invokeMethod(this,
                                      [this, edit = editThatOpens(request)] { workspace_.apply(edit); });
        } catch (const ReadingQuestion&) {
            QMetaObject::invokeMethod(this, [this, request] { ask(request); });
        }
        return QString();
    });
}

void FileReader::ask(const Request& request) {
    auto* dialog =
        new ReadingDialog(request.path, request.content, request.options, workspace_.theme(), window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog, request] {
        read({request.path, request.content, dialog->options()});
    });
    dialog->open();
}

} // namespace attnlab
