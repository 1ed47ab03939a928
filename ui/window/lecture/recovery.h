#pragma once

#include "ui/course/route.h"
#include "ui/window/lecture/shelf.h"

namespace attnlab {

/// Kept in the shelved lecture itself, so that no kill can pair it with another lecture's path.
constexpr const char* shelvedOriginField = "autosavedFrom";

/// All that could be read back from a shelf.
struct Recovery {
    std::optional<Scene> scene;
    std::optional<int> position;
    std::optional<Scene> draft;
    std::optional<SlidePlace> lectureLeftAt;
    QHash<QString, Scene> scenesLeft;
    Lecture lecture;
    Lecture saved; ///< What counts as unchanged.
    QString path;
    QString fingerprint;
    bool lectureShown = false;
    bool interrupted = false; ///< The window was never closed.
    bool presenting = false;  ///< And the slide that was being presented has been found.
    QStringList warnings;
    /// False if a file that can't be read couldn't be moved out of the way either.
    bool mayOverwrite = true;
};

/// Why `work` failed; empty if it didn't.
QString failureOf(const std::function<void()>& work);

/// May be slow. It throws nothing: a file that can't be read whole is kept under another name.
Recovery recoverFrom(const Shelf& shelf);

} // namespace attnlab
