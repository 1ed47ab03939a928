#pragma once

#include "ui/widgets/workspace.h"

#include <QLineEdit>

namespace attnlab {

/// Where the sentence is typed. It runs at Enter, or after a pause, but never while an input method composes.
class SentenceField : public QLineEdit {
public:
    explicit SentenceField(Workspace& workspace, QWidget* parent = nullptr);

protected:
    bool event(QEvent* event) override;

private:
    void submit();

    Workspace& workspace_;
    QTimer pause_;
    bool composing_ = false;
};

} // namespace attnlab
