#pragma once

#include "ui/scene/scene.h"
#include "ui/window/lecture/reserve.h"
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
    Reserve reserve() const { return Reserve(stem_ + ".reserve"); }
    /// Locks it, if that has failed so far. False while it can only be read.
    bool hold() const { return lock_ || lock() == QLockFile::NoError; }

    // As the program was left; nothing on the first start. These are quick, and Autosave restores the rest.
    /// Nothing if it has an import, either.
    std::optional<Scene> scene() const;
    std::optional<Language> language() const;
    bool wasDark() const { return place_["dark"].toBool(); }
    QByteArray geometry() const { return QByteArray::fromBase64(place_["geometry"].toString().toLatin1()); }

private:
    /// False if another copy of the program has it.
    bool take(const QString& stem);
    QLockFile::LockError lock() const;

    QString stem_;
    mutable std::unique_ptr<QLockFile> lock_;
    QJsonObject place_;
    QTimer heartbeat_;
};

} // namespace attnlab
