#include "core/math/kernels/threads.h"
#include "core/trace/analysis.h"
#include "ui/explore/arrange.h"
#include "ui/explore/comparing/counterpart.h"
#include "ui/explore/controls.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/library/library.h"

// How far each head's weights moved between two runs.

namespace attnlab::explore {
namespace {

constexpr int mostRankedChanges = 10;
constexpr double rankedChangeLine = 34;

/// The tokens of each run's rows and columns that have a partner in the other, in the same order.
struct PairedRuns {
    TracePtr a, b;
    Groups rowsA, columnsA, rowsB, columnsB;
    QStringList queries;

    /// Half the sum of each row's absolute differences.
    Vector movedInRows(Head head) const {
        const Site site = siteOf(head, Stage::Weights);
        const Matrix difference =
            reduced(a->matrix(site), rowsA, columnsA) - reduced(b->matrix(site), rowsB, columnsB);
        return difference.cwiseAbs().rowwise().sum().transpose() / 2;
    }
};

PairedRuns pairRuns(Page& page, const Subject& a, const Subject& b) {
    const Kind kind = a.head.kind;
    if (b.trace->layers(kind) != a.trace->layers(kind) || b.trace->heads(kind) != a.trace->heads(kind))
        throw Unavailable(
            Error("Heads are compared one by one, so both models need the same layers and heads, "
                  "as a model has before and after fine-tuning."));
    const Selection selection = chosenSelection(page, *a.trace, siteOf(a.head, Stage::Weights));
    const Table shownA = displayed(page, *a.trace, a.table(page, Stage::Weights), selection);
    const Table shownB =
        displayed(page, *b.trace, b.table(page, Stage::Weights), selectionLike(selection, a, b));
    const Pairing rows = paired(shownA.rowLabels, shownB.rowLabels);
    const Pairing columns = paired(shownA.columnLabels, shownB.columnLabels);
    if (rows.a.isEmpty() || columns.a.isEmpty())
        throw Unavailable(Error("The two have no tokens in common, so there is no difference to show."));
    if (rows.a.size() * columns.a.size() < std::max(shownA.values.size(), shownB.values.size()))
        page.addNotice(
            {i18n("The lengths differ, so the difference is over the %1 queries and %2 keys that pair up.",
                  rows.a.size(), columns.a.size())});
    PairedRuns runs{a.trace, b.trace};
    for (qsizetype i = 0; i < rows.a.size(); ++i) {
        runs.rowsA << shownA.origin->tokensOfRow(rows.a[i]);
        runs.rowsB << shownB.origin->tokensOfRow(rows.b[i]);
        runs.queries << shownA.rowLabels[rows.a[i]];
    }
    for (qsizetype i = 0; i < columns.a.size(); ++i) {
        runs.columnsA << shownA.origin->tokensOfColumn(columns.a[i]);
        runs.columnsB << shownB.origin->tokensOfColumn(columns.b[i]);
    }
    return runs;
}

/// Layers × heads.
Table changesOf(const Page& page, const PairedRuns& runs, Kind kind) {
    Table table{
        remembered(keyOf(runs.a, runs.b, kind, runs.rowsA, runs.columnsA, runs.rowsB, runs.columnsB), [&] {
            const std::vector<Head> heads = headsOf(*runs.a, kind);
            Matrix changes(runs.a->layers(kind), runs.a->heads(kind));
            kernels::inParallel(static_cast<int>(heads.size()), [&](int index) {
                throwIfStopped(page.stop());
                changes(heads[index].layer, heads[index].head) = runs.movedInRows(heads[index]).mean();
            });
            return changes;
        })};
    for (int layer = 0; layer < table.rows(); ++layer)
        table.rowLabels << i18n("layer %1", layer);
    for (int head = 0; head < table.columns(); ++head)
        table.columnLabels << i18n("head %1", head);
    return table;
}

/// States how much of the weight the comparison leaves out, where it leaves out any key.
void noteUncomparedShare(Page& page, const PairedRuns& runs, Kind kind) {
    const auto leavesOut = [&](const TracePtr& trace, const Groups& columns) {
        return tokensIn(columns).size() < std::ssize(trace->keys(kind));
    };
    const auto share = [&](const TracePtr& trace, const Groups& rows, const Groups& columns) {
        return formatShare(remembered(keyOf(trace, kind, rows, columns), [&] {
            return hiddenShare(meanWeights(*trace, headsOf(*trace, kind), page.stop()), rows,
                               tokensIn(columns));
        }));
    };
    if (leavesOut(runs.a, runs.columnsA) || leavesOut(runs.b, runs.columnsB))
        page.addNotice(
            {i18n("Over all heads, the keys that aren’t compared hold %1 of A’s weight and %2 of B’s.",
                  share(runs.a, runs.rowsA, runs.columnsA), share(runs.b, runs.rowsB, runs.columnsB))});
}

Derivation deriveChange(const PairedRuns& runs, Head head) {
    Derivation change{.anchor = {siteOf(head, Stage::Weights), -1, -1},
                      .name = i18n("change"),
                      .sheet = {i18n("The change in layer %1, head %2", head.layer, head.head),
                                i18n("A query’s change is half the sum of |A − B| over its keys.")}};
    const Vector moved = runs.movedInRows(head);
    const std::vector<float> values(moved.begin(), moved.end());
    change.addStrip(i18n("each query"), values, runs.queries);
    change.addMean(change.name, values);
    return change;
}

Edit compareHead(Head head, Counterpart counterpart) {
    return [=](Scene& scene) {
        chooseHead(head)(scene);
        controls::counterpart.set(controls::counterpart.options[static_cast<int>(counterpart)].name)(scene);
        controls::otherLayer.clear()(scene);
        controls::otherHead.clear()(scene);
        scene.setStep("explore/compare");
    };
}

void drawChangeMap(Page& page, const QRectF& area, Table changes, Kind kind, Counterpart counterpart) {
    for (int head = 0; head < changes.columns(); ++head)
        changes.columnLabels[head] = asText(head);
    for (int layer = 0; layer < changes.rows(); ++layer)
        changes.rowLabels[layer] = asText(layer);
    const double largest = changes.values.maxCoeff();
    const HeatmapLayout layout = drawHeatmap(page.part("changes"), area, changes,
                                             {.scale = ColourScale{.high = largest > 0 ? largest : 1},
                                              .maxCell = 96,
                                              .stretch = 2,
                                              .axes = i18n("rows: layers · columns: heads"),
                                              .overflow = HeatmapOptions::Overflow::Thin});
    for (int layer = 0; layer < changes.rows(); ++layer)
        for (int head = 0; head < changes.columns(); ++head)
            page.hotspots.push_back(
                {layout.cell(layer, head),
                 i18n("layer %1, head %2", layer, head) + ": " + formatOperand(changes.values(layer, head)),
                 compareHead({kind, layer, head}, counterpart)});
}

void drawRankedChanges(Page& page, QRectF area, const Table& changes, const std::vector<Head>& ranked,
                       Counterpart counterpart, std::optional<Head> inspected) {
    const int count = std::clamp(static_cast<int>(area.height() / rankedChangeLine) - 1, 1,
                                 std::min(mostRankedChanges, static_cast<int>(ranked.size())));
    area = rectAround(area.center(), std::min(area.width(), 300.0), (count + 1) * rankedChangeLine);
    drawLabel(page.part("ranking"), i18n("changed most"), leftOf(takeTop(area, rankedChangeLine)),
              {textSize::label, {}, true}, Qt::AlignLeft);
    for (int rank = 0; rank < count; ++rank) {
        const Head head = ranked[rank];
        const Part part = page.part("rank", rank);
        const QRectF line = takeTop(area, rankedChangeLine);
        const QString name = i18n("layer %1, head %2", head.layer, head.head);
        part.add(Hotspot{drawLabel(part, name, leftOf(line), {textSize::label}, Qt::AlignLeft), name,
                         compareHead(head, counterpart)});
        const QRectF number =
            grown(drawLabel(part.sub("value"), formatNumber(changes.values(head.layer, head.head), 3),
                            rightOf(line, -4), {textSize::label, page.theme().weight, true}, Qt::AlignRight),
                  3);
        if (head == inspected)
            drawBox(page.part("inspected"), number, {.stroke = page.theme().text, .width = 2}, 4);
        part.add(Hotspot{number, i18n("Click to see where it comes from."),
                         head == inspected ? controls::inspectedHead.clear()
                                           : controls::inspectedHead.set({head.layer, head.head})});
    }
}

} // namespace

void changesView(Page& page) {
    const Subject a = openSubject(page);
    const Kind kind = a.head.kind;
    page.setTitle(i18n("%1 · which heads changed", a.title()));
    const Counterpart counterpart = chosenCounterpart(page, a, true);
    const Subject b = counterpartRun(page, a, counterpart);
    const PairedRuns runs = pairRuns(page, a, b);
    const Table changes = changesOf(page, runs, kind);
    noteUncomparedShare(page, runs, kind);
    std::vector<Head> ranked = headsOf(*a.trace, kind);
    std::ranges::stable_sort(ranked, std::greater(),
                             [&](Head head) { return changes.values(head.layer, head.head); });

    const QJsonValue stored = page.value(controls::inspectedHead);
    std::optional<Head> inspected = Head{kind, stored[0].toInt(-1), stored[1].toInt(-1)};
    if (!a.trace->has(siteOf(*inspected, Stage::Weights)))
        inspected.reset();
    page.afterPin = controls::inspectedHead.clear();
    const double mapHeight = 24.0 * changes.rows() + 110;
    const double listHeight =
        rankedChangeLine * static_cast<double>(std::min<std::size_t>(ranked.size(), 5) + 1);
    QRectF area =
        arrange(page, a,
                {.least = {0, std::max(mapHeight, 300.0)},
                 .columnHeight = std::max(mapHeight, 260.0) + listHeight,
                 .derived = inspected ? std::optional(deriveChange(runs, *inspected)) : std::nullopt,
                 .exportsCaption = true,
                 .note = "A: " + inQuotes(runName(a, counterpart), 60) +
                         "  B: " + inQuotes(runName(b, counterpart), 60)});
    drawRankedChanges(page, page.isNarrow() ? takeBottom(area, listHeight) : takeRight(area, 340), changes,
                      ranked, counterpart, inspected);
    drawChangeMap(page, area, changes, kind, counterpart);
    const Head top = ranked.front();
    const float most = changes.values(top.layer, top.head);
    page.setCaption(most > 0
                        ? i18n("Layer %1, head %2 changed most, by %3. At 0 a head’s weights are the same in "
                               "both runs; at 1 all have moved to other keys.",
                               top.layer, top.head, formatNumber(most, 3))
                        : i18n("The two have the same weights."));
    page.setHint(i18n("click a head to compare its weights"));
    page.setNumbers(changes);
}

} // namespace attnlab::explore
