#pragma once

#include "ui/window/workspace.h"

#include <QLineEdit>

namespace attnlab {

/// Where the sentence is typed. It runs at Enter, or after a pause, but never while an input method composes.
/// Shift+Enter types a line break, which is shown as ↵.
class SentenceField : public QLineEdit {
public:
    explicit SentenceField(Workspace& workspace, QWidget* parent = nullptr);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString sentence() const;
    void endPause();
    void submit();

    Workspace& workspace_;
    QTimer pause_;
    bool composing_ = false;
};

} // namespace attnlab
