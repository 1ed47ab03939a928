#pragma once

#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"

namespace attnlab::test {

/// The window on a lecture of these slides, which it has opened from a file.
struct Lecturing : Window {
    explicit Lecturing(const QList<Scene>& slides);

    void clickSlide(int row) const;
    Scene onFile(int row) const;

    Scratch folder;
    QString path = folder.filePath("talk.attnlab");
};

/// Sends a key to whichever window is presenting, as a clicker does.
void pressInHall(const Window& ui, Qt::Key key, Qt::KeyboardModifiers modifiers = {});

/// Clicks the button with this text in the next message box, while it lives.
struct Answering {
    explicit Answering(const QString& button);

    QString question; ///< Empty until one has been asked.
    QTimer poll;
};

} // namespace attnlab::test
