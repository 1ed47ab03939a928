#include "ui/lessons/circuits/heads.h"

#include "core/trace/analysis.h"
#include "ui/lessons/common/choices.h"
#include "ui/library/languages.h"
#include "ui/library/library.h"
#include "ui/library/models.h"

namespace attnlab::lessons::circuits {

QString sentenceOf(Page& page) {
    const LanguagePack& pack = page.pack();
    const QString& typed = page.scene().text;
    if (openCheckpoint(page) || !(typed.isEmpty() || typed == pack.examples.first()))
        return typed;
    return pack.source == "zh" ? "老师在家里看书" : "They will want to go";
}

TracePtr sentenceRun(Page& page) {
    const ModelPtr checkpoint = openCheckpoint(page);
    const ModelPtr model = checkpoint ? checkpoint : openModel("tiny-gpt", page.stop());
    TracePtr trace = page.run(model, {.text = sentenceOf(page).toStdString()});
    if (sentenceOf(page) != page.scene().text)
        page.addFootnote(i18n("a chosen sentence"));
    if (trace->queries(Kind::Decoder).size() < 2)
        throw Error("This step needs a text of at least two tokens.");
    return trace;
}

std::vector<ScoredHead> headsBy(const Page& page, const TracePtr& trace, WeightMeasure::Type habit) {
    return remembered(keyOf(trace, habit), [&] {
        const std::vector<double> scores = measureHeads(*trace, Kind::Decoder, {habit}, page.stop());
        std::vector<ScoredHead> heads;
        for (const Head head : headsOf(*trace, Kind::Decoder))
            heads.push_back({head, scores[heads.size()]});
        std::ranges::stable_sort(heads, std::greater(), &ScoredHead::score);
        return heads;
    });
}

void addArcs(Page& page, const Vector& weights, const Nodes& tokens, int query, const QColor& colour,
             double highest) {
    constexpr double bolder = 1.4;
    for (int key = 0; key <= query; ++key)
        if (weights(key) > 0.02F)
            page.add(arc(tokens[query], tokens[key], bolder * weights(key), colour, highest));
}

QString nameOfHead(Head head) {
    return i18n("layer %1, head %2", head.layer, head.head);
}

} // namespace attnlab::lessons::circuits
