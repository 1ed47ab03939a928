#pragma once

#include "ui/scene/scene.h"
#include "ui/words/i18n.h"

#include <QLockFile>
#include <QTimer>

namespace attnlab {

/// Where one running copy of the program keeps its place and its unsaved lecture. Each copy locks a shelf of
/// its own: first one that holds an unsaved lecture, and else the one that was used last.
class Shelf {
public:
    Shelf();

    QString placeFile() const { return stem_ + ".json"; }
    QString lectureFile() const { return stem_ + ".attnlab"; }
    /// For the numbers of imports, which are too large to be written with every move.
    QString importsFolder() const { return stem_ + ".imports"; }
    /// False if there is nowhere to write.
    bool isHeld() const { return lock_ != nullptr; }

    // As the program was left; nothing on the first start. These are quick, and Autosave restores the rest.
    /// Nothing if it has an import, either.
    std::optional<Scene> scene() const;
    std::optional<Language> language() const;
    bool wasDark() const { return place_["dark"].toBool(); }
    QByteArray geometry() const { return QByteArray::fromBase64(place_["geometry"].toString().toLatin1()); }

private:
    QLockFile::LockError take(const QString& stem);

    QString stem_;
    std::unique_ptr<QLockFile> lock_;
    QJsonObject place_;
    QTimer heartbeat_;
};

} // namespace attnlab
