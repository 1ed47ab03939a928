#include "ui/explore/ranking/ranking_view.h"

#include "core/model/effects.h"
#include "ui/explore/arrange.h"
#include "ui/explore/digests.h"
#include "ui/explore/ranking/cell_picker.h"
#include "ui/explore/ranking/controls.h"
#include "ui/explore/ranking/head_chart.h"
#include "ui/explore/ranking/ranking_derivations.h"
#include "ui/figures/labels.h"
#include "ui/inspector/trail.h"

namespace attnlab::explore {
namespace {

QString rankingCaption(const Chosen& by, const Subject& subject, QPoint cell, bool overTexts) {
    const Trace& trace = *subject.trace;
    if (by == "entropy")
        return i18n("Mean entropy of a row in bits: 0 if all its weight is on one key.");
    if (by == "previous")
        return i18n("Mean weight on the key one place before the query.");
    if (by == "self")
        return i18n("Mean weight on the key at the query’s own place.");
    if (by == "first")
        return i18n("Mean weight on the first key.");
    if (by == "induction")
        return i18n("Mean weight that a repeated token gives to the token after an earlier copy of itself.");
    if (by == "muting")
        return effectMeasure(trace) == EffectMeasure::LogProbability
                   ? i18n("The log-probability that the output loses when the head is muted.")
                   : i18n("How much the last layer’s vectors change when the head is muted.");
    if (overTexts)
        return i18n("The weight that query %1 gives to key %2, whichever tokens those are in each text.",
                    cell.y(), cell.x());
    return i18n("The weight that the query %1 gives to the key %2.",
                quotedAmong(labelsOf(trace.queries(subject.head.kind)), cell.y(), 16),
                quotedAmong(labelsOf(trace.keys(subject.head.kind)), cell.x(), 16));
}

/// None for an import or a picture, which have no other text to run.
RankedTexts textsToRank(Page& page, const Subject& subject) {
    if (!subject.trace->model() || subject.request.picture)
        return {};
    page.value(controls::rankedTexts);
    RankedTexts texts = RankedTexts::in(page.scene());
    if (!texts.lines.isEmpty())
        page.button(i18n("This sentence only"), controls::rankedTexts.clear());
    return texts;
}

void offerRepeating(Page& page, const Subject& subject) {
    const InductionKeys keys = inductionKeys(*subject.trace, subject.head.kind);
    if (subject.trace->model() && !subject.request.picture && !keys.empty() && !hasRepeats(keys))
        page.button(i18n("Repeat the sentence"),
                    [](Scene& scene) { scene.setText(scene.text + ' ' + scene.text); });
}

/// Says what an import's numbers lack, and returns whether they are shares.
bool noteOddWeights(Page& page, const Subject& subject, const Chosen& by) {
    const HeadDigests digests = digestsOf(page, subject.trace, subject.head.kind);
    noteUnmeasuredRows(page, *digests, by == "entropy");
    return std::ranges::all_of(*digests, &HeadDigest::shares);
}

void makeInspectable(Page& page, HeadChart& chart) {
    const auto heads = static_cast<int>(chart.columns.size());
    const auto stored = [heads](int index) { return QJsonArray{index / heads, index % heads}; };
    const QJsonArray open = controls::inspectedHead.in(page.scene());
    for (int index = 0; index < std::ssize(chart.values) && !open.isEmpty(); ++index)
        if (open == stored(index) && !std::isnan(chart.values[index]))
            chart.inspected = index;
    chart.inspect = [stored, inspected = chart.inspected](int index) {
        return index == inspected ? controls::inspectedHead.clear()
                                  : controls::inspectedHead.set(stored(index));
    };
    page.afterPin = controls::inspectedHead.clear();
}

/// The head opens with that cell pinned.
void openOnCell(HeadChart& chart, const std::vector<Head>& heads, QPoint cell) {
    chart.open = [heads, cell](int index) -> Edit {
        return [head = heads[index], cell](Scene& scene) {
            openHead(head)(scene);
            pinCell(Pin{0, {siteOf(head, Stage::Weights), cell.y(), cell.x()}})(scene);
        };
    };
}

Table rankingNumbers(const HeadChart& chart, const std::vector<Head>& heads, const QString& measureName) {
    Table table{Matrix(heads.size(), 3), {}, {i18n("layer"), i18n("head"), measureName}};
    for (int row = 0; const int index : chart.listed) {
        table.values.row(row++) =
            Eigen::RowVector3d(heads[index].layer, heads[index].head, chart.values[index]).cast<float>();
        table.rowLabels << chart.name(index);
    }
    return table;
}

} // namespace

void rankingView(Page& page) {
    const bool needsSelfAttention = controls::rankBy.in(page.scene()) == "induction";
    const Subject subject =
        openSubject(page, {.unusable = needsSelfAttention ? std::optional(Kind::Cross) : std::nullopt});
    const Chosen by = page.control(controls::rankBy);
    const Option& option = controls::rankBy.options[by.index];
    page.setTitle(i18n("%1 · heads ranked by %2", subject.title(), i18n(option.label)));
    const QPoint cell = by == "cell" ? pickedCell(page, subject) : QPoint();
    const bool ascending = page.control(controls::smallestFirst);
    const RankedTexts texts = textsToRank(page, subject);
    const bool overTexts = !texts.lines.isEmpty();
    if (by == "induction" && !overTexts)
        offerRepeating(page, subject);

    const HeadMeasure measure = headMeasureNamed(option.name.toStdString(), cell.y(), cell.x());
    const ValuesByText values =
        overTexts ? measureOnTexts(page, subject, measure, texts) : measureOnSubject(page, subject, measure);
    const std::vector<Head> heads = headsOf(*subject.trace, subject.head.kind);
    HeadChart chart = chartOfHeads(page, subject);
    chart.values = meanOverTexts(values, heads.size());
    chart.listed = rankOrder(chart.values, ascending);
    chart.shares = noteOddWeights(page, subject, by) && by != "entropy" && by != "muting";
    chart.cellsOpen = true;
    makeInspectable(page, chart);
    const double picker = by == "cell" ? cellPickerHeight : 0;
    if (by == "cell") {
        openOnCell(chart, heads, cell);
        if (subject.head.kind == Kind::Decoder && cell.x() > cell.y() &&
            std::ranges::count(chart.values, 0.0) == std::ssize(heads))
            page.addNotice({i18n("The key comes after the query, so the mask hides it in every head.")});
    }

    Room room{.least = leastRoomFor(chart) + QSizeF(0, picker),
              .columnHeight = columnHeightFor(chart) + picker,
              .exportsCaption = true};
    if (const std::optional<int> index = chart.inspected; index && overTexts)
        room.derived = deriveMeanOverTexts(subject, *index, i18n(option.label), texts, values);
    else if (index && by == "cell")
        room.inspected = Pin{0, {siteOf(heads[*index], Stage::Weights), cell.y(), cell.x()}};
    else if (index)
        room.derived = deriveRank(page, subject, heads[*index], measure, chart.values[*index]);
    if (overTexts)
        page.addNotice({i18n("The numbers are means over the texts of %1 (%2 in all). The small maps show "
                             "the current sentence.",
                             inQuotes(texts.name), texts.lines.size())});
    QRectF area = arrange(page, subject, room);
    if (by == "cell")
        drawCellPicker(page, takeTop(area, picker), subject, cell);
    drawHeadChart(page, area, chart);
    page.setCaption(rankingCaption(by, subject, cell, overTexts));
    page.setHint(by == "cell" ? i18n("click two words, then a head or a number")
                              : i18n("click a head or a number"));
    page.setNumbers(rankingNumbers(chart, heads, i18n(option.label)));
}

} // namespace attnlab::explore
