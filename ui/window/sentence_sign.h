#pragma once

#include "ui/window/workspace.h"

#include <QLabel>

namespace attnlab {

/// A few words for the sentence's field while typing there would change nothing on screen.
class SentenceSign : public QLabel {
    Q_OBJECT

public:
    SentenceSign(Workspace& workspace, QWidget* field);
    ~SentenceSign() override;

    /// The figure is a saved one, or its model reads no text.
    bool forbidsTyping() const { return forbidsTyping_; }

signals:
    void changed();

private:
    void follow();
    void tryStep();
    void say(const QString& words, const QString& why);

    Workspace& workspace_;
    Scene tried_; ///< Without its sentence.
    bool forbidsTyping_ = false;
    QTimer pause_;
    std::atomic<int> latest_ = 0;
    QThreadPool trials_;
};

} // namespace attnlab
