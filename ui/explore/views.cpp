#include "ui/explore/views.h"

#include "ui/explore/lens/lens_view.h"
#include "ui/explore/patching/patching_view.h"
#include "ui/explore/ranking/ranking_view.h"
#include "ui/explore/subject.h"
#include "ui/explore/words/words_view.h"

namespace attnlab {
namespace {

/// On screen, a view that can't be drawn says why, and its controls and navigator stay. An export fails.
template <void (*view)(Page&)>
void drawOrSayWhyNot(Page& page) {
    try {
        view(page);
    } catch (const explore::Unavailable& unavailable) {
        if (!page.setup().onScreen)
            throw Error(unavailable.message());
        drawSentence(page, describe(unavailable), page.stage().adjusted(120, 0, -120, 0),
                     {textSize::caption, page.theme().muted}, Qt::AlignCenter);
    }
}

} // namespace

const Chapter& exploreViews() {
    using namespace explore;
    static const Chapter views{
        "explore",
        I18N_NOOP("Explore"),
        {
            {"stages", I18N_NOOP("Stages"), I18N_NOOP("One head, from scores to weights"),
             drawOrSayWhyNot<stagesView>},
            {"heatmap", I18N_NOOP("Heatmap"), I18N_NOOP("Any stage as a heatmap"),
             drawOrSayWhyNot<heatmapView>},
            {"links", I18N_NOOP("Links"), I18N_NOOP("One head as links"), drawOrSayWhyNot<linksView>},
            {"sentence", I18N_NOOP("Sentence"), I18N_NOOP("The sentence, tinted by one query"),
             drawOrSayWhyNot<sentenceView>},
            {"vectors", I18N_NOOP("Vectors"), I18N_NOOP("One query against every key"),
             drawOrSayWhyNot<vectorsView>},
            {"compare", I18N_NOOP("Compare"), I18N_NOOP("Two heads side by side"),
             drawOrSayWhyNot<compareView>},
            {"changes", I18N_NOOP("Changes"), I18N_NOOP("Which heads changed between two runs"),
             drawOrSayWhyNot<changesView>},
            {"panels", I18N_NOOP("Panels"), I18N_NOOP("Several heads on one scale"),
             drawOrSayWhyNot<panelsView>},
            {"heads", I18N_NOOP("All heads"), I18N_NOOP("All heads"), drawOrSayWhyNot<headsView>},
            {"ranking", I18N_NOOP("Ranking"), I18N_NOOP("Find the head"), drawOrSayWhyNot<rankingView>},
            {"patching", I18N_NOOP("Patching"), I18N_NOOP("Activation patching"),
             drawOrSayWhyNot<patchingView>},
            {"mean", I18N_NOOP("Mean"), I18N_NOOP("The mean of chosen heads"), drawOrSayWhyNot<meanView>},
            {"rollout", I18N_NOOP("Rollout"), I18N_NOOP("Attention rollout"), drawOrSayWhyNot<rolloutView>},
            {"words", I18N_NOOP("Words"), I18N_NOOP("Which words mattered"), drawOrSayWhyNot<wordsView>},
            {"decoding", I18N_NOOP("Decoding"), I18N_NOOP("The candidates at each word"),
             drawOrSayWhyNot<decodingView>},
            {"beam", I18N_NOOP("Beam"), I18N_NOOP("Beam search"), drawOrSayWhyNot<beamView>},
            {"lens", I18N_NOOP("Logit lens"), I18N_NOOP("The logit lens"), drawOrSayWhyNot<lensView>},
            {"labels", I18N_NOOP("Labels"), I18N_NOOP("A classifier’s labels"), drawOrSayWhyNot<labelsView>},
            {"picture", I18N_NOOP("Picture"), I18N_NOOP("Attention over the picture"),
             drawOrSayWhyNot<pictureView>},
        }};
    return views;
}

} // namespace attnlab
