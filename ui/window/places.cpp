#include "ui/window/places.h"

#include "ui/course/catalogue.h"
#include "ui/sandbox/matrices.h"
#include "ui/train/plan.h"
#include "ui/window/explore/explore_sidebar.h"
#include "ui/window/lessons/lesson_list.h"
#include "ui/window/sandbox/sandbox_sidebar.h"
#include "ui/window/train/train_sidebar.h"

namespace attnlab {

QList<Place> places() {
    return {
        {i18n("Lessons"), courseStepIds().first(), makeLessonList},
        {i18n("Explore"), "explore/stages", makeExploreSidebar},
        {i18n("Sandbox"), sandbox::stepId, makeSandboxSidebar, false},
        {i18n("Train"), train::stepId, makeTrainSidebar, false},
    };
}

void followPlace(Workspace& workspace, const Place& place, QWidget* widget, std::function<void(bool)> show) {
    const auto follow = [&workspace, name = Workspace::placeOf(place.firstStep), show = std::move(show)] {
        show(Workspace::placeOf(workspace.scene().step) == name);
    };
    QObject::connect(&workspace, &Workspace::sceneChanged, widget, follow);
    follow();
}

} // namespace attnlab
