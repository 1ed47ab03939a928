#include "ui/library/training_folder.h"

#include "core/io/files.h"
#include "ui/library/save_file.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QDir>
#include <QTemporaryDir>

namespace attnlab {

TrainingFolder::TrainingFolder(const QString& path, TrainingDataPtr data, const TrainingSettings& settings,
                               bool overwrite)
    : path_(path), data_(std::move(data)), lock_(QDir(path).filePath(".attnlab-lock")) {
    if (QFileInfo::exists(path) && !QFileInfo(path).isDir())
        throw Error("%1 is a file, and a model needs a folder. Choose another name.", path);
    std::error_code error;
    made_ = std::filesystem::create_directories(toPath(path), error);
    if (error)
        throw Error("Cannot write %1: %2.", path, error.message());
    requireRoom(settings, overwrite);
    if (const QTemporaryDir trial(QDir(path).filePath(".attnlab")); !trial.isValid())
        throw Error("Cannot write %1: %2.", path, trial.errorString());
    lock_.setStaleLockTime(0); // Only the end of its owner frees it.
    if (!lock_.tryLock() && lock_.error() == QLockFile::LockFailedError)
        throw Error("Another run is writing to %1. Choose another folder.", path);
}

TrainingFolder::~TrainingFolder() {
    lock_.unlock();
    if (made_)
        QDir().rmdir(path_); // Which fails unless it is empty.
}

void TrainingFolder::requireRoom(const TrainingSettings& settings, bool overwrite) {
    const QDir folder(path_);
    // Hidden files are a file manager's, or what a killed run was writing. They are left alone.
    const QStringList entries = folder.entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot);
    if (entries.isEmpty())
        return;
    const std::string record = entries.contains(trainingRecordName)
                                   ? readFile(toPath(folder.filePath(trainingRecordName)), maxTextFileBytes)
                                   : std::string();
    if (record.find(R"("made_by": "attnlab train")") == std::string::npos)
        throw Error("%1 holds other files, such as “%2”. Choose a new or an empty folder.", path_,
                    entries.first());
    // Our weights open with their step, which save_pretrained() drops.
    constexpr int headerStart = 128;
    if (QFile weights(folder.filePath("model.safetensors"));
        weights.open(QIODevice::ReadOnly) && !weights.read(headerStart).contains(R"("step":)"))
        throw Error("%1 holds weights that another program has saved. Choose a new or an empty folder.",
                    path_);
    if (!overwrite && record != trainingRecord(*data_, settings))
        throw Error("%1 holds a model that was trained on other data or with other settings. Choose another "
                    "folder, or pass --overwrite.",
                    path_);
    for (const QString& entry : entries)
        if (const QFileInfo file(folder.filePath(entry));
            (file.suffix() == "json" || file.suffix() == "safetensors") && !file.isWritable())
            throw Error("Cannot write %1: %2.", file.filePath(),
                        std::make_error_code(std::errc::permission_denied).message());
    replacesModel_ = true;
}

void TrainingFolder::save(const Trainer& trainer) const {
    QStringList names;
    QByteArrayList contents;
    for (const CheckpointFile& file : checkpointFiles(*data_, trainer)) {
        // What is there already stays, so that a later checkpoint is a single rename.
        const QByteArray content = QByteArray::fromStdString(file.content);
        QFile old(QDir(path_).filePath(asText(file.name)));
        if (old.size() == content.size() && old.open(QIODevice::ReadOnly) && old.readAll() == content)
            continue;
        names << asText(file.name);
        contents << content;
    }
    saveFiles(path_, names, contents);
}

} // namespace attnlab
