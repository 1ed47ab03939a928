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
    void chooseFolder();

    Workspace& workspace_;
};

/// Shows the dialog that opens a pretrained model, and then makes it the scene's. A `name` or folder that is
/// given is opened at once, though never downloaded unasked.
void openPretrainedModel(Workspace& workspace, QWidget* parent, const QString& name = {});

} // namespace attnlab
