#include "ui/explore/patching/patching_view.h"

#include "core/model/resumed/ranking.h"
#include "ui/explore/arrange.h"
#include "ui/explore/patching/controls.h"
#include "ui/explore/patching/examples.h"
#include "ui/explore/patching/question.h"
#include "ui/explore/patching/two_texts.h"
#include "ui/explore/ranking/head_chart.h"
#include "ui/library/runs.h"
#include "ui/page/long_job.h"

namespace attnlab::explore {
namespace {

/// Below this gap between the texts' differences of logits, a large share is still a tiny change.
constexpr double slightGap = 0.1;

struct PatchingJob {
    PatchingQuestion question;
    Patching patching;
    std::vector<Swap> swaps;
};

/// Cross-attention has no stream of its own, and the texts are the encoder's.
Kind stackOfStream(Kind kind) {
    return kind == Kind::Cross ? Kind::Encoder : kind;
}

/// Where the scene asks nothing that can be answered, it offers the example and throws Unavailable.
PatchingJob patchingJobOrExample(Page& page, const Subject& subject, bool residual, const Edit& example) {
    const ModelPtr model = subject.trace->model();
    try {
        const PatchingQuestion question = patchingQuestion(page, subject);
        const Patching patching(rememberedRun(model, question.donor, page.stop()),
                                rememberedRun(model, question.receiver, page.stop()), question.readout);
        return {question, patching,
                residual ? patching.residualSwaps(stackOfStream(subject.head.kind))
                         : patching.headSwaps(subject.head.kind)};
    } catch (const Error& failure) {
        if (example)
            page.addNotice(
                {i18n("An example shows what patching needs."), i18n("Show the example"), example, false});
        throw Unavailable(failure);
    }
}

std::vector<LogitPair> patchedSoFar(Page& page, const Subject& subject, const PatchingJob& work,
                                    bool residual) {
    const PatchingQuestion& question = work.question;
    const auto count = static_cast<int>(work.swaps.size());
    const int batch = work.patching.batchSize();
    const LongJob job{i18n("Patching…"), (count + batch - 1) / batch, [&](int done) {
                          return i18n("Only %1 of %2 patches are made so far. The rest are crossed out.",
                                      done * batch, count);
                      }};
    const auto patch = [&](int piece) {
        const int first = piece * batch;
        return work.patching.patched(std::span(work.swaps).subspan(first, std::min(batch, count - first)),
                                     page.stop());
    };
    std::vector<LogitPair> logits;
    for (const std::vector<LogitPair>& piece :
         inPieces(page, job,
                  keyOf(subject.trace->model(), question.donor, question.receiver, question.readout,
                        subject.head.kind, residual),
                  patch))
        logits.insert(logits.end(), piece.begin(), piece.end());
    return logits;
}

HeadChart chartOfStream(const Trace& donor, Kind stack) {
    HeadChart chart{.layers = donor.layers(stack),
                    .columns = labelsOf(donor.queries(stack)),
                    .axes = i18n("rows: layers · columns: tokens of A")};
    chart.name = [tokens = chart.columns](int index) {
        return i18n("layer %1, %2", index / tokens.size(), inQuotes(tokens[index % tokens.size()], 12));
    };
    return chart;
}

void makePatchesInspectable(Page& page, HeadChart& chart) {
    const auto columns = static_cast<int>(chart.columns.size());
    const QJsonArray open = page.value(controls::inspectedPatch);
    const int layer = open.at(0).toInt(-1);
    const int column = open.at(1).toInt(-1);
    if (layer >= 0 && layer < chart.layers && column >= 0 && column < columns &&
        !std::isnan(chart.values[layer * columns + column]))
        chart.inspected = layer * columns + column;
    chart.inspect = [columns, inspected = chart.inspected](int index) {
        return index == inspected ? controls::inspectedPatch.clear()
                                  : controls::inspectedPatch.set({index / columns, index % columns});
    };
    page.afterPin = controls::inspectedPatch.clear();
}

Derivation derivePatch(const PatchingQuestion& question, const Patching& patching, const Swap& swap,
                       const LogitPair& patched, const QString& place) {
    const QString name = i18n("share restored");
    Derivation share{.anchor = {swap.site, -1, -1},
                     .name = name,
                     .place = place,
                     .sheet = {name, i18n("Each run’s %1, and how far the patch moves B’s towards A’s.",
                                          measuredLogits(question))}};
    const auto addRun = [&](const QString& run, const LogitPair& logits) {
        share.addLine(run,
                      question.readout.against
                          ? formatTerm(logits.answer) + " − " + formatTerm(logits.against)
                          : QString(),
                      logits.difference());
    };
    addRun("A", patching.ofDonor());
    addRun("B", patching.ofReceiver());
    addRun(i18n("B, patched"), patched);
    const QString own = formatTerm(patching.ofReceiver().difference());
    share.addLine(
        name,
        QString("(%1 − %3) / (%2 − %3)")
            .arg(formatTerm(patched.difference()), formatTerm(patching.ofDonor().difference()), own),
        patching.shareRestored(patched));
    return share;
}

/// On screen only, at the left of `line`, which keeps the rest.
void drawOffer(Page& page, QRectF& line, const QString& text, const Edit& click) {
    if (!page.setup().onScreen)
        return;
    const QRectF place = drawLabel(page.part("offer"), text + " ›", leftOf(line),
                                   {textSize::smallest, page.theme().weight, true}, Qt::AlignLeft);
    page.hotspots.push_back({grown(place, 3), text, click});
    line.setLeft(place.right() + 16);
}

Table patchingNumbers(const HeadChart& chart, bool residual) {
    Table table{chart.matrix()};
    for (int layer = 0; layer < chart.layers; ++layer)
        table.rowLabels << i18n("layer %1", layer);
    for (const QString& column : chart.columns)
        table.columnLabels << (residual ? column : i18n("head %1", column));
    return table;
}

} // namespace

void patchingView(Page& page) {
    const Subject subject = openSubject(page);
    const bool residual = page.control(controls::patchedPart) == "residual";
    const Kind stack = stackOfStream(subject.head.kind);
    page.setTitle(!residual                ? i18n("%1 · patching each head", subject.title())
                  : stack == Kind::Encoder ? i18n("Patching the encoder’s residual stream")
                                           : i18n("Patching the decoder’s residual stream"));
    const Edit example = subject.trace->model() ? patchingExample(*subject.trace->model()) : Edit();
    const PatchingJob work = patchingJobOrExample(page, subject, residual, example);
    const PatchingQuestion& question = work.question;
    const Patching& patching = work.patching;
    const std::vector<LogitPair> logits = patchedSoFar(page, subject, work, residual);
    if (std::abs(patching.ofDonor().difference() - patching.ofReceiver().difference()) < slightGap)
        page.addNotice(
            {i18n("The two texts’ logits hardly differ, so even a large share is a tiny change.")});

    HeadChart chart = residual ? chartOfStream(patching.donor(), stack) : chartOfHeads(page, subject);
    std::vector<double> sizes;
    for (const LogitPair& patched : logits) {
        chart.values.push_back(patching.shareRestored(patched));
        sizes.push_back(std::abs(chart.values.back()));
    }
    chart.values.resize(work.swaps.size(), NAN);
    chart.listed = rankOrder(sizes);
    chart.shares = true;
    chart.centred = true;
    makePatchesInspectable(page, chart);
    Room room{.least = leastRoomFor(chart) + QSizeF(0, twoTextsHeight),
              .columnHeight = columnHeightFor(chart) + twoTextsHeight,
              .exportsCaption = true};
    if (const std::optional<int> index = chart.inspected)
        room.derived =
            derivePatch(question, patching, work.swaps[*index], logits[*index], chart.name(*index));
    QRectF area = arrange(page, subject, room);
    QRectF texts = takeTop(area, twoTextsHeight);
    QRectF heading = takeTop(texts, 20).translated(0, -4);
    if (chart.inspected && chart.open)
        drawOffer(page, heading, i18n("Open the head"), chart.open(*chart.inspected));
    else if (example)
        drawOffer(page, heading, i18n("Show the example"), example);
    drawLabel(page.part("logits"), (measuredLogits(question) + ' ' + question.place).trimmed(),
              rightOf(heading), {textSize::smallest, page.theme().muted}, Qt::AlignRight, heading.width());
    drawTwoTexts(page, texts, question, patching);
    drawHeadChart(page, area, chart);
    page.setCaption(residual ? i18n("The run on B, with one token’s vector taken from A as it enters a "
                                    "layer. At 1 the result is A’s; at 0 it stays B’s.")
                             : i18n("The run on B, with one head’s output taken from A. At 1 the result is "
                                    "A’s; at 0 it stays B’s."));
    page.setHint(residual ? i18n("click a number") : i18n("click a head or a number"));
    page.setNumbers(patchingNumbers(chart, residual));
}

} // namespace attnlab::explore
