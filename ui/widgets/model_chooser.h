#pragma once

#include "ui/widgets/workspace.h"

#include <QPushButton>

namespace attnlab {

/// Chooses the language pair in Lessons, where each step names its architecture, and the model in Explore.
class ModelChooser : public QPushButton {
public:
    explicit ModelChooser(Workspace& workspace, QWidget* parent = nullptr);

private:
    bool choosesPair() const { return Workspace::placeOf(workspace_.scene().step) == "lessons"; }
    void showChoice();
    void fillMenu();

    Workspace& workspace_;
};

} // namespace attnlab
