#include "ui/widgets/places.h"

#include "ui/sandbox/matrices.h"
#include "ui/slides/catalogue.h"
#include "ui/widgets/explore_sidebar.h"
#include "ui/widgets/lesson_list.h"
#include "ui/widgets/sandbox/sandbox_sidebar.h"

namespace attnlab {

QList<Place> places() {
    return {
        {i18n("Lessons"), courseStepIds().first(), makeLessonList},
        {i18n("Explore"), "explore/stages", makeExploreSidebar},
        {i18n("Sandbox"), sandbox::stepId, makeSandboxSidebar, false},
    };
}

} // namespace attnlab
