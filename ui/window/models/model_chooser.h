#pragma once

#include "ui/window/workspace.h"

#include <QPushButton>

namespace attnlab {

/// Chooses the language pair in Lessons, where each step names its architecture, and the model in Explore.
/// On a lesson's step that can show a checkpoint, it offers both.
class ModelChooser : public QPushButton {
public:
    explicit ModelChooser(Workspace& workspace, QWidget* parent = nullptr);

    /// The most pixels that the name may take.
    void setRoom(int pixels);

private:
    bool choosesPair() const { return Workspace::placeOf(workspace_.scene().step) == "lessons"; }
    bool showsCheckpoint() const;
    void showChoice();
    void fillMenu();
    void chooseFolder();

    Workspace& workspace_;
    int room_ = 300;
    /// The last checkpoint that a lesson showed, so that the menu can lead back to it.
    QString checkpoint_;
};

/// Shows the dialog that opens a pretrained model, and then makes it the scene's. A `name` or folder that is
/// given is opened at once, though never downloaded unasked, and in Explore if this step can't show it.
void openPretrainedModel(Workspace& workspace, QWidget* parent, const QString& name = {});

} // namespace attnlab
