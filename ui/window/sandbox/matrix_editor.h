#pragma once

#include "ui/sandbox/matrices.h"
#include "ui/window/workspace.h"

#include <QTableWidget>

namespace attnlab {

/// One of the Sandbox's matrices as a small spreadsheet. Every keystroke that leaves a number is applied.
class MatrixEditor : public QTableWidget {
public:
    MatrixEditor(Workspace& workspace, const sandbox::MatrixSlot& slot);

    void showMatrix(const AttendInput& input);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void pasteClipboard();

    Workspace& workspace_;
    sandbox::MatrixSlot slot_;
};

} // namespace attnlab
