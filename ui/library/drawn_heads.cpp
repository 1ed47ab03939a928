#include "ui/library/drawn_heads.h"

#include "core/trace/analysis.h"
#include "ui/scene/head_lists.h"

#include <QJsonArray>

#include <set>

namespace attnlab {
namespace {

Kind kindDrawn(const Scene& scene, const Trace& trace) {
    std::vector<Kind> wanted{Kind::Cross, Kind::Decoder, Kind::Encoder};
    if (const std::optional<Kind> named = kindNamed(scene.controls["kind"].toString().toStdString()))
        wanted.insert(wanted.begin(), *named);
    std::erase_if(wanted, [&](Kind kind) { return trace.layers(kind) == 0; });
    const bool makesWay = scene.step == "explore/rollout" && wanted[0] == Kind::Cross;
    return makesWay ? wanted.back() : wanted[0];
}

int otherIndex(const Scene& scene, const char* control, int initial, int count) {
    return qRound(std::clamp(scene.controls[control].toDouble(initial % count), 0.0, count - 1.0));
}

std::vector<Head> panelsDrawn(const Scene& scene, Head chosen, int perLayer) {
    try {
        return panelHeads(scene.controls["heads"].toString(), chosen, perLayer);
    } catch (const Error&) {
        return {}; // The view says what is wrong with the list, which mustn't keep a lecture from being
                   // saved.
    }
}

} // namespace

std::vector<Head> headsDrawn(const Scene& scene, const Trace& trace) {
    const QString view = scene.step.section('/', 1);
    const Kind kind = kindDrawn(scene, trace);
    const int layers = trace.layers(kind);
    const Head chosen{kind,
                      std::min(scene.controls["layer"].toInt(view == "rollout" ? layers - 1 : 0), layers - 1),
                      scene.controls["head"].toInt()};
    if (!trace.has(siteOf(chosen, Stage::Weights)))
        return {};
    std::set<Head> heads;
    if (view == "mean")
        for (const QJsonValue pair : scene.controls["meanHeads"].toArray())
            if (const Head head{kind, pair[0].toInt(-1), pair[1].toInt(-1)};
                trace.has(siteOf(head, Stage::Weights)))
                heads.insert(head);
    const bool wholeLayer = view == "mean" && heads.empty();
    for (const Head head : headsOf(trace, kind))
        if (view == "heads" || (view == "rollout" && head.layer <= chosen.layer) ||
            (wholeLayer && head.layer == chosen.layer) || (view != "mean" && head == chosen))
            heads.insert(head);
    for (const Head head :
         view == "panels" ? panelsDrawn(scene, chosen, trace.heads(kind)) : std::vector<Head>())
        if (trace.has(siteOf(head, Stage::Weights)))
            heads.insert(head);
    if (view == "compare")
        heads.insert({kind, otherIndex(scene, "otherLayer", chosen.layer, layers),
                      otherIndex(scene, "otherHead", chosen.head + 1, trace.heads(kind))});
    return {heads.begin(), heads.end()};
}

bool drawsOnlyScores(const Scene& scene) {
    return scene.step == "explore/heatmap" && scene.controls["stage"] == "scores";
}

} // namespace attnlab
