#include "ui/library/save_file.h"

#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QSaveFile>
#include <QTemporaryDir>

#ifdef Q_OS_WIN
#include <windows.h>
#endif

namespace attnlab {
namespace {

[[noreturn]] void refuseToWrite(const QString& path, const QString& cause) {
    throw Error("Cannot write %1: %2.", path, cause);
}

/// Windows replaces no file that a program has open, as PowerPoint and Acrobat do with what they show.
void requireReleased([[maybe_unused]] const QString& path, [[maybe_unused]] const QString& shownAs) {
#ifdef Q_OS_WIN
    constexpr int tries = 10; // A virus scanner holds each new file for a moment.
    constexpr int pauseMilliseconds = 50;
    for (int i = 0; i < tries; ++i, Sleep(pauseMilliseconds)) {
        const HANDLE file = CreateFileW(toPath(path).c_str(), DELETE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
        if (file != INVALID_HANDLE_VALUE)
            return static_cast<void>(CloseHandle(file));
        if (GetLastError() != ERROR_SHARING_VIOLATION)
            return;
    }
    throw Error("%1 is open in another program. Close it there, or choose another name.", shownAs);
#endif
}

void openToWrite(QFileDevice& file, const QString& shownAs) {
    // QSaveFile::commit() misses a failure to write what is still in a buffer.
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        refuseToWrite(shownAs, file.errorString());
}

void writeWhole(QFileDevice& file, QByteArrayView content, const QString& shownAs) {
    openToWrite(file, shownAs);
    // A write that fills the disk is only short. The next one tells why.
    for (qint64 written = 0; !content.isEmpty(); content = content.sliced(written))
        if ((written = file.write(content.data(), content.size())) <= 0)
            refuseToWrite(shownAs, file.errorString());
}

void saveAs(const QString& path, QByteArrayView content, const QString& shownAs) {
    QSaveFile file(path);
    writeWhole(file, content, shownAs);
    requireReleased(path, shownAs);
    if (!file.commit())
        refuseToWrite(shownAs, file.errorString());
}

} // namespace

void requireReplaceable(const QString& path) {
    QSaveFile trial(path);
    openToWrite(trial, path);
    requireReleased(path, path);
}

void saveFile(const QString& path, QByteArrayView content) {
    // QSaveFile would put a file in the place of a pipe, a device or a loop of links.
    std::error_code error;
    const std::filesystem::file_status old = std::filesystem::status(toPath(path), error);
    if (error == std::errc::too_many_symbolic_link_levels)
        refuseToWrite(path, asText(error.message()));
    if (!std::filesystem::is_other(old))
        return saveAs(path, content, path);
    QFile device(path);
    writeWhole(device, content, path);
}

// A QSaveFile stays open until it is committed, and a deck can have more slides than a program has files.
void saveFiles(const QString& folder, const QStringList& names, const QByteArrayList& contents) {
    const QDir target(folder);
    const QTemporaryDir waiting(target.filePath(".attnlab"));
    if (!waiting.isValid())
        refuseToWrite(folder, waiting.errorString());
    for (qsizetype i = 0; i < names.size(); ++i) {
        const QString path = target.filePath(names[i]);
        requireReplaceable(path);
        saveAs(waiting.filePath(names[i]), contents[i], path);
        if (QFile::exists(path))
            QFile::setPermissions(waiting.filePath(names[i]), QFile::permissions(path));
    }
    for (const QString& name : names) {
        std::error_code error;
        std::filesystem::rename(toPath(waiting.filePath(name)), toPath(target.filePath(name)), error);
        if (error)
            refuseToWrite(target.filePath(name), asText(error.message()));
    }
}

} // namespace attnlab
