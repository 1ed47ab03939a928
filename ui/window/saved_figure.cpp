#include "ui/window/saved_figure.h"

#include "ui/course/travel_needs.h"

namespace attnlab {
namespace {

std::optional<Error> refusalOfEdits(const Workspace& workspace) {
    const std::optional<int> position = workspace.position();
    if (!position || !travel::showsSavedFigure(workspace.lecture().slides[*position]))
        return std::nullopt;
    return Error("This computer lacks %1. Slide %2 is shown as it was saved, and can’t be changed here.",
                 travel::lackedBy(workspace.lecture().slides[*position]), *position + 1);
}

} // namespace

QString whyUnchangeable(const Workspace& workspace) {
    const std::optional<Error> refusal = refusalOfEdits(workspace);
    return refusal ? describe(*refusal) : QString();
}

void requireLiveFigure(const Workspace& workspace) {
    if (const std::optional<Error> refusal = refusalOfEdits(workspace))
        throw Error(refusal->message());
}

bool takeEditOfSavedFigure(Workspace& workspace, const Scene& edited) {
    const QString refusal = whyUnchangeable(workspace);
    if (refusal.isEmpty())
        return false;
    Scene walked = workspace.scene();
    if (const Control* slider = workspace.slide() ? workspace.slide()->walkedSlider() : nullptr)
        walked.controls.insert(slider->name, edited.controls[slider->name]);
    if (edited == walked)
        workspace.show(SlidePlace{edited, workspace.position()});
    else if (edited.model != walked.model)
        workspace.show(SlidePlace{edited});
    else
        emit workspace.failed(refusal);
    return true;
}

} // namespace attnlab
