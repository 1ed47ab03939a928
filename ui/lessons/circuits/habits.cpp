// Many heads, and two habits that are easy to see.

#include "ui/lessons/circuits/controls.h"
#include "ui/lessons/circuits/heads.h"
#include "ui/lessons/circuits/lesson.h"
#include "ui/lessons/training/parts.h"

#include <map>

namespace attnlab::lessons::circuits {
namespace {

using training::headingOf;

/// Draws a head that has much of the habit as ribbons, under each query's weight on the key that `keyOf`
/// names. Returns the mean of those.
double showHabit(Page& page, const TracePtr& trace, WeightMeasure::Type habit, const QString& barsAre,
                 const std::function<int(int query)>& keyOf, const QColor& colour) {
    const Theme& theme = page.theme();
    const std::vector<ScoredHead> heads = headsBy(page, trace, habit);
    const auto readout = [&](double rank) {
        const Head head = heads[qRound(rank)].head;
        return QString("%1.%2").arg(head.layer).arg(head.head);
    };
    const ScoredHead shown =
        heads[page.control(controls::rank, {.high = static_cast<int>(heads.size()) - 1, .readout = readout})];
    const Table weights = page.table(trace, siteOf(shown.head, Stage::Weights));
    const std::vector<Token>& tokens = trace->queries(Kind::Decoder);
    TokenAxis axis(weights.rows(), -1, 4);
    axis.addRow(paragraphOf(barsAre, {wordSize::label, colour}, 170, Qt::AlignRight), [&](int j) {
        return j == 0 ? Node() : barOf(weights, j, keyOf(j), {.colour = colour, .tallest = 80});
    });
    const Nodes queries = axis.addRow(textOf(i18n("queries"), {wordSize::label, theme.query}), [&](int j) {
        return chipOf(tokens[j], {theme.query}).named("query" + asText(j));
    });
    axis.addCentred(space(70, 190), paragraphOf(nameOfHead(shown.head), {wordSize::label, colour, true}, 180,
                                                Qt::AlignRight));
    const Nodes keys = axis.addRow(textOf(i18n("keys"), {wordSize::label, theme.key}), [&](int j) {
        return chipOf(tokens[j], {theme.key}).named("key" + asText(j));
    });
    page.show(axis);
    Matrix habitual = Matrix::Zero(weights.rows(), weights.columns());
    for (int j = 1; j < weights.rows(); ++j)
        habitual(j, keyOf(j)) = weights.values(j, keyOf(j));
    const double widest = weights.rows() > 10 ? 14 : 24;
    training::addRibbons(page, weights.values - habitual, keys, queries, theme.tint(theme.muted, 0.5),
                         widest);
    training::addRibbons(page, habitual, keys, queries, colour, widest);
    page.addFootnote(i18n("grey bands are its other weights"));
    page.setNumbers(weights);
    return habitual.sum() / static_cast<float>(weights.rows() - 1);
}

} // namespace

void problem(Page& page) {
    constexpr int mostShown = 4;
    const TracePtr trace = sentenceRun(page);
    const int layers = trace->layers(Kind::Decoder), heads = trace->heads(Kind::Decoder);
    const int shownLayers = std::min(layers, mostShown), shownHeads = std::min(heads, mostShown);
    std::vector<Nodes> rows{{Node()}};
    for (int head = 0; head < shownHeads; ++head)
        rows[0].push_back(noteOf(i18n("head %1", head)));
    std::map<Head, Node> maps;
    for (int i = shownLayers - 1; i >= 0; --i) {
        const int layer = i * (layers - 1) / std::max(1, shownLayers - 1);
        rows.push_back({noteOf(i18n("layer %1", layer))});
        for (int head = 0; head < shownHeads; ++head) {
            rows.back().push_back(heatmapOf(page.table(trace, {Kind::Decoder, Stage::Weights, layer, head}),
                                            {.scale = ColourScale{},
                                             .rowLabels = false,
                                             .columnLabels = false,
                                             .numbers = false,
                                             .colourBar = false,
                                             .dense = QSizeF(80, 80)}));
            maps[{Kind::Decoder, layer, head}] = rows.back().back();
        }
    }
    const std::vector<ScoredHead> ranked = headsBy(page, trace, WeightMeasure::Type::Previous);
    const Head opened =
        std::ranges::find_if(ranked, [&](const ScoredHead& one) { return maps.contains(one.head); })->head;
    const QColor colour = previousColour(page.theme());
    const Node large = panelOf(
        columnOf({headingOf(nameOfHead(opened), colour),
                  heatmapOf(page.table(trace, siteOf(opened, Stage::Weights)), {.scale = ColourScale{},
                                                                                .rowsAre = i18n("queries"),
                                                                                .columnsAre = i18n("keys"),
                                                                                .numbers = false,
                                                                                .colourBar = false})},
                 {.gap = 4, .align = Qt::AlignHCenter}),
        {colour, 10});
    page.show(rowOf({gridOf(rows, {.columnGap = 12, .rowGap = 12}), stepArrow({}, false, colour), large},
                    {.gap = 8}));
    page.add(outline(maps[opened], colour));
    if (shownLayers * shownHeads < layers * heads)
        page.addFootnote(i18n("%1 of its heads are shown", shownLayers * shownHeads));
    page.setLegend({});
    page.setCaption(i18n("This model has %1 heads, and nobody gave any of them a job. Can we find a "
                         "head’s job, and prove that the model relies on it?",
                         layers * heads));
    page.setNotes(
        i18n("Ask the class what shapes they see. A dark first column, and a line just under the diagonal, "
             "turn up in almost every language model. This lesson names those two habits, shows that a "
             "pattern alone proves little, and then takes apart one mechanism that is well understood."));
}

void previousToken(Page& page) {
    const TracePtr trace = sentenceRun(page);
    const double share = showHabit(
        page, trace, WeightMeasure::Type::Previous, i18n("weight on the token before"),
        [](int query) { return query - 1; }, previousColour(page.theme()));
    page.setCaption(
        share > 0.5 ? i18n("This head has a habit: on average, most of its weight goes to the token just "
                           "before. That is how a position gets to know which token it follows.")
                    : i18n("A previous-token head gives most of its weight to the token just before. On this "
                           "text, this head gives it less than half."));
    page.setNotes(i18n(
        "The heads are ranked by their mean weight on the token before, and the page opens on the "
        "first. Such a head goes mostly by position. In so small a model the habit is loose, and some tokens "
        "of other sentences break it. It looks dull, but it is half of the circuit later in this lesson."));
}

void sink(Page& page) {
    const TracePtr trace = sentenceRun(page);
    const double share = showHabit(
        page, trace, WeightMeasure::Type::First, i18n("weight on the first token"), [](int) { return 0; },
        page.theme().weight);
    page.setCaption(
        share > 0.5
            ? i18n("On average, this head gives most of its weight to %1, the first token. Weights must sum "
                   "to 1, so a "
                   "head with nothing to fetch needs somewhere to put them.",
                   inQuotes(labelOf(trace->keys(Kind::Decoder).front()), 12))
            : i18n("A head with nothing to fetch often rests on the first token, since its weights must sum "
                   "to 1. On this text, this head gives it less than half."));
    page.setNotes(
        i18n("The first token is the only one that every query can see, and it knows nothing of the text "
             "after it. Models tend to learn a small value for it, so that reading it adds little. In large "
             "models most heads rest there, which is why a sliding window that drops the first tokens "
             "breaks a model that was trained with them."));
}

} // namespace attnlab::lessons::circuits
