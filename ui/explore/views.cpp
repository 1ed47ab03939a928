#include "ui/explore/views.h"

#include "ui/scene/i18n.h"

namespace attnlab {

const Chapter& exploreViews() {
    static const Chapter views{
        "explore",
        I18N_NOOP("Explore"),
        {
            {"stages", I18N_NOOP("Stages"), I18N_NOOP("One head, from scores to weights"),
             explore::stagesView},
            {"heatmap", I18N_NOOP("Heatmap"), I18N_NOOP("One head as a heatmap"), explore::heatmapView},
            {"links", I18N_NOOP("Links"), I18N_NOOP("One head as links"), explore::linksView},
            {"heads", I18N_NOOP("All heads"), I18N_NOOP("All heads"), explore::headsView},
        }};
    return views;
}

} // namespace attnlab
