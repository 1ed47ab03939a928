#include "ui/widgets/places.h"

#include "ui/slides/catalogue.h"
#include "ui/widgets/explore_sidebar.h"
#include "ui/widgets/lesson_list.h"

namespace attnlab {

QList<Place> places() {
    return {
        {i18n("Lessons"), courseStepIds().first(), makeLessonList},
        {i18n("Explore"), "explore/stages", makeExploreSidebar},
    };
}

} // namespace attnlab
