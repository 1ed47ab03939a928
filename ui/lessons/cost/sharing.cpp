// Heads that share their keys and values.

#include "core/trace/analysis.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/cost/controls.h"
#include "ui/lessons/cost/example.h"
#include "ui/lessons/cost/lesson.h"
#include "ui/lessons/cost/parts.h"
#include "ui/library/library.h"

#include <utility>

namespace attnlab::lessons::cost {
namespace {

/// From none shared to all. Between them is the model's own grouping, or else the finest that there is.
QList<int> keyHeadCounts(const ModelInfo& model) {
    int grouped = model.keyHeads;
    for (int count = 2; count < model.heads && sharingOf(model.heads, model.keyHeads) != Sharing::Grouped;
         ++count)
        if (model.heads % count == 0)
            grouped = count;
    QList<int> counts{model.heads, grouped, 1};
    counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
    return counts;
}

/// How far the largest weight on a word is ahead of all the other weights.
float lead(Vector weights) {
    const int top = 1 + largestAt(weights.tail(lastRow));
    const float most = std::exchange(weights(top), 0.0F);
    return most - weights.maxCoeff();
}

/// A band with level ends, whose width is `weight`. At the query it lies beside the weights `before` it.
Link bandOf(const Anchor& query, const Anchor& key, double before, double weight) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QRectF a = query.box(), b = key.box();
        if (a.isNull() || b.isNull())
            return;
        const bool down = a.top() < b.top();
        const double full = std::min(metrics(130), 0.9 * a.width()), width = full * weight;
        const double from = a.center().x() + full * (before - 0.5), to = b.center().x() - width / 2;
        const double start = down ? a.bottom() + 2 : a.top() - 2, end = down ? b.top() - 2 : b.bottom() + 2;
        // The edges turn at different heights, so that a band keeps some thickness where it runs sideways.
        const double middle = (start + end) / 2, skew = 0.3 * weight * (end - start) * (to > from ? 1 : -1);
        QPainterPath band({from, start});
        band.cubicTo(from, middle + skew, to, middle + skew, to, end);
        band.lineTo(to + width, end);
        band.cubicTo(to + width, middle - skew, from + width, middle - skew, from + width, start);
        const QColor colour = part.theme().tint(part.theme().weight, 0.25 + 0.4 * std::min(1.0, 3 * weight));
        part.add(PathMark{band, {.fill = colour, .stroke = colour, .width = 1}});
    }};
}

/// The first of two neighbouring heads with the same keys, whose weights on the words differ most.
Head mostUnlikeItsPartner(const Trace& trace, const ModelInfo& model) {
    const auto difference = [&](Head head) {
        const Head partner{head.kind, head.layer, head.head + 1};
        if (partner.head == model.heads || model.keyHeadOf(head.head) != model.keyHeadOf(partner.head))
            return -1.0F;
        const Vector own = trace.row(siteOf(head, Stage::Weights), lastRow),
                     other = trace.row(siteOf(partner, Stage::Weights), lastRow);
        // Weight on the first token is only resting there.
        const float moved = std::min((own - other).tail(lastRow).cwiseMax(0).sum(),
                                     (other - own).tail(lastRow).cwiseMax(0).sum());
        return moved + 3 * std::min(lead(own), lead(other)) +
               (largestAt(own) != largestAt(other) ? 1.0F : 0.0F) +
               (addsUpToOne(own) && addsUpToOne(other) ? 0.4F : 0.0F);
    };
    return std::ranges::max(headsOf(trace, Kind::Decoder), {}, difference);
}

} // namespace

void sharing(Page& page) {
    const Theme& theme = page.theme();
    const ModelInfo model = shapeShown(page);
    const QList<int> counts = keyHeadCounts(model);
    const int shown = 1 + revealedParts(page, static_cast<int>(counts.size()) - 1);
    Nodes ways;
    Table numbers{Matrix(counts.size(), 1), {}, {"key heads"}};
    for (const int keyHeads : counts) {
        const Sharing kind = sharingOf(model.heads, keyHeads);
        const QColor colour = colourOf(theme, kind);
        const bool own = keyHeads == model.keyHeads;
        const QString share = formatPercent(1.0 * keyHeads / model.heads);
        const Node size = textOf(i18n("cache: %1", share), {32, colour, true})
                              .worked(QString("%1 / %2 = %3").arg(keyHeads).arg(model.heads).arg(share));
        const Node way = panelOf(columnOf({textOf(titleOf(kind), {wordSize::token, colour, true}),
                                           sharedHeadsOf(model.heads, keyHeads, {340, 280}), size}),
                                 {own ? colour : QColor()});
        ways.push_back(
            columnOf(
                {way, textOf(i18n("as in %1", shortNameOf(model)), {wordSize::label, colour}).hidden(!own)},
                {.gap = 6})
                .hidden(std::ssize(ways) >= shown));
        numbers.values(numbers.rowLabels.size(), 0) = static_cast<float>(keyHeads);
        numbers.rowLabels << titleOf(kind);
    }
    page.show(rowOf(ways));
    page.setNumbers(numbers);
    const QString common = i18n("Every head keeps its own query, but only keys and values are cached.");
    page.setCaption(common + (language() == Language::Chinese ? "" : " ") +
                    (model.keyHeads == model.heads
                         ? i18n("%1 shares none of them; sharing would shrink its cache.", shortNameOf(model))
                         : i18n("%1 shares them among its heads, which cuts its cache to %2.",
                                shortNameOf(model), formatPercent(1.0 * model.keyHeads / model.heads))));
    page.setNotes(
        i18n("Each column is one token in one layer. Multi-query attention (Shazeer, 2019) saves the "
             "most, and loses some quality. Grouped-query attention (Ainslie and others, 2023) keeps "
             "nearly all of it. The number of scores doesn’t change, and the model must be trained "
             "with its sharing."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Example example = runExample(page);
    const Head first = remembered(
        keyOf(example.trace), [&] { return mostUnlikeItsPartner(*example.trace, example.model->info()); });
    const Head second{first.kind, first.layer, first.head + 1};
    const Table upper = page.table(example.trace, siteOf(first, Stage::Weights)),
                lower = page.table(example.trace, siteOf(second, Stage::Weights));
    const int upperTop = largestAt(upper.values.row(lastRow)),
              lowerTop = largestAt(lower.values.row(lastRow));
    const bool revealed = page.ask(
        i18n("Heads %1 and %2 read the very same keys. The upper weights are those of head %1, for %3. Must "
             "head "
             "%2 give the same ones?",
             first.head, second.head, example.quoted(lastRow)),
        upperTop != lowerTop
            ? i18n("No: each head has a query of its own. Over the same keys, head %1 looks most at %2, and "
                   "head "
                   "%3 at %4.",
                   first.head, example.quoted(upperTop), second.head, example.quoted(lowerTop))
            : i18n("No: each head has a query of its own, and a score depends on the query as much as on the "
                   "key."));

    const auto queryOf = [&](Head head) {
        return panelOf(textOf(i18n("head %1’s query for %2", head.head, example.quoted(lastRow)),
                              {wordSize::token, theme.query, true}),
                       {theme.query, 8});
    };
    const auto weightOf = [&](const Table& weights, int j, int top) {
        return numberOf(weights, lastRow, j, 2,
                        {wordSize::token, j == top ? theme.weight : theme.muted, j == top});
    };
    const auto name = [&](const QString& text, const QColor& colour) {
        return page.isNarrow() ? Node() : textOf(text, {wordSize::label, colour});
    };
    TokenAxis axis(exampleLength, -1, 6);
    const Node above = axis.addCentred(queryOf(first));
    axis.addSpace(50, 90);
    const Nodes uppers =
        axis.addRow(name(i18n("weights"), theme.weight), [&](int j) { return weightOf(upper, j, upperTop); });
    axis.addSpace(6);
    const Nodes keys = axis.addRow(name(i18n("shared keys"), theme.key), [&](int j) {
        return blockOf(QString("$k_%1$").arg(j), theme.key, {.size = {page.isNarrow() ? 50.0 : 100.0, 46}});
    });
    const Nodes words = axis.addRow({}, [&](int j) { return wordOf(example.words[j]); });
    axis.addSpace(6);
    const Nodes lowers = axis.addRow(name(i18n("weights"), theme.weight), [&](int j) {
        return revealed ? weightOf(lower, j, lowerTop) : textOf("?", {wordSize::token, theme.weight, true});
    });
    axis.addSpace(50, 90);
    const Node below = axis.addCentred(queryOf(second));
    page.show(axis);
    page.add(shade(keys.front() | words.front() | keys.back() | words.back(), theme.tint(theme.key, 0.6), 8));
    for (int j = 0; j < exampleLength; ++j) {
        page.add(bandOf(above, uppers[j], upper.values.row(lastRow).head(j).sum(), upper.values(lastRow, j)));
        if (revealed)
            page.add(
                bandOf(below, lowers[j], lower.values.row(lastRow).head(j).sum(), lower.values(lastRow, j)));
    }
    page.setNumbers(lower);
    page.addFootnote(i18n("layer %1, two chosen heads", first.layer));
    page.setNotes(
        i18n("This is why sharing costs so little: heads can still ask different questions of the same "
             "keys. What they give up is a way of their own to describe each token."));
}

} // namespace attnlab::lessons::cost
