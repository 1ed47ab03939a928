#include "ui/lessons/circuits/heads.h"

#include "core/trace/analysis.h"
#include "ui/lessons/common/choices.h"
#include "ui/library/library.h"
#include "ui/library/models.h"

namespace attnlab::lessons::circuits {

TracePtr sentenceRun(Page& page) {
    const ModelPtr checkpoint = openCheckpoint(page);
    TracePtr trace = page.run(checkpoint ? checkpoint : openModel("tiny-gpt", page.stop()),
                              {.text = page.scene().text.toStdString()});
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

QString nameOfHead(Head head) {
    return i18n("layer %1, head %2", head.layer, head.head);
}

} // namespace attnlab::lessons::circuits
