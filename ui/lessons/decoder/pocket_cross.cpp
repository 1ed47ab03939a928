// Cross-attention on the pocket model, where every number can be shown.

#include "ui/lessons/common/pocket.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// A score, worked from the query and the key as they are written.
struct WorkedScore {
    WorkedScore(const Vector& query, const Vector& key) {
        const auto shown = [](double value) { return std::round(100 * value) / 100; };
        const auto factor = [](double value) {
            const QString text = formatNumber(value, 2);
            return text.startsWith("−") ? "({" + text + "})" : text;
        };
        QStringList terms;
        double sum = 0;
        for (int i = 0; i < query.size(); ++i) {
            const double q = shown(query[i]), k = shown(key[i]);
            terms << "\\q{" + factor(q) + "}×\\k{" + factor(k) + '}';
            sum += q * k;
        }
        text = formatNumber(sum / std::sqrt(query.size()), 2);
        formula = QString("[%1]\\,/\\sqrt{%2} ≈ {%3}").arg(terms.join('+'), asText(query.size()), text);
    }

    QString text;
    QString formula;
};

/// Words that may be wider than the column that they head.
Link noteOver(const Anchor& heading, const QString& text, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        if (!heading.box().isNull())
            drawLabel(part, text, topOf(heading.box(), metrics(13)),
                      {metrics.text(wordSize::note), colour, true});
    }};
}

/// One box across all rows, since each weight depends on every score.
Link softmaxBetween(const Anchor& scores, const Anchor& weights) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QRectF from = scores.box(), to = weights.box();
        if (from.isNull())
            return;
        const QColor colour = part.theme().weight;
        const QRectF box(QPointF(from.right() + metrics(26), from.top()),
                         QPointF(to.left() - metrics(22), from.bottom()));
        drawBox(part, box, {part.theme().tint(colour, 0.1), colour, 1.6}, 7);
        drawLabel(part, "softmax", box.center(), {metrics.text(wordSize::number), colour});
        drawArrow(part, {rightOf(from, 2), leftOf(box, 2)}, {.width = 2});
        drawArrow(part, {rightOf(box, 2), leftOf(to, -4)}, {.width = 2});
    }};
}

} // namespace

void pocketCross(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const PocketReading reading(page, *trace);
    const int row = reading.row, key = reading.key, shown = revealedParts(page, 2);
    const auto tableOf = [&](Stage stage) { return page.table(trace, siteOf(reading.head, stage)); };
    const Table Q = tableOf(Stage::Query), K = tableOf(Stage::Key), scores = tableOf(Stage::Scores),
                weights = tableOf(Stage::Weights);
    const std::vector<Token>& source = trace->keys(Kind::Cross);
    const bool weighed = shown >= 1, blended = shown >= 2;

    const bool wide = !page.isNarrow();
    const auto ifWide = [&](const Node& part) { return wide ? part : Node(); };
    const WorkedScore worked(Q.values.row(row), K.values.row(key));
    const CellsStyle cells{
        .scale = ColourScale::signedUpTo(std::ceil(
            2 * std::max(Q.values.row(row).cwiseAbs().maxCoeff(), K.values.row(key).cwiseAbs().maxCoeff()))),
        .decimals = 2};
    const Node query = vectorOf(Q, row, cells), best = vectorOf(K, key, cells);
    const WrittenSoFar soFar(theme, *trace, row, decoderColour(theme), wordSize::note);
    const Node asker = soFar.line;
    const Node product =
        formulaOf(QString("\\q{q}·\\k{k}/\\sqrt{%1}").arg(Q.columns()), {22}).hidden(!weighed);
    const QString fromEncoder = i18n("from the encoder");
    const Node asks =
        columnOf({roleName(i18n("query $q$"), theme.query),
                  textOf(i18n("from the decoder"), {wordSize::note, decoderColour(theme), true})},
                 {.gap = 0, .align = Qt::AlignRight})
            .onClick(reading.nextHead);
    std::vector<Nodes> lines{{{}, asker},
                             {atLeast({1, 18}, {})},
                             {asks, query},
                             {atLeast({1, 2}, {})},
                             {{},
                              rowOf({roleName(i18n("key $k$"), theme.key),
                                     textOf(fromEncoder, {wordSize::note, encoderColour(theme), true})},
                                    {.gap = 8, .wraps = false}),
                              product,
                              {},
                              label(i18n("weight"), theme.weight).aligned(Qt::AlignLeft).hidden(!weighed)}};
    Nodes scored, bars, values;
    for (int j = 0; j < weights.columns(); ++j) {
        const float weight = weights.values(row, j);
        const Node word = wordOf(source[j], {wordSize::label, {}, j == key}).named(glideName("source", j));
        const Node itsKey = j == key ? best
                                     : blockOf("$k_" + asText(j) + '$', theme.key,
                                               {.size = {240, 30}, .textSize = wordSize::note});
        const QString score = j == key ? worked.text : formatNumber(scores.values(row, j), 2);
        scored.push_back(
            atLeast({66, 0}, explains(label(score, j == key ? theme.text : theme.muted, j == key),
                                      pinOf(scores, row, j)))
                .hidden(!weighed));
        bars.push_back(rankedBarsOf({{.value = weight,
                                      .text = formatNumber(weight, 2),
                                      .strong = j == key,
                                      .pin = pinOf(weights, row, j)}},
                                    1, 70)
                           .hidden(!weighed));
        values.push_back(blockOf("$×\\;v_" + asText(j) + '$', theme.value,
                                 {.size = {70, 30}, .solid = j == key, .textSize = wordSize::note})
                             .hidden(!blended));
        lines.push_back({word, itsKey, scored[j], ifWide(atLeast({96, 0}, {})), bars[j], ifWide(values[j])});
        if (wide)
            page.add(arrow(itsKey, scored[j], {.from = Side::Right, .to = Side::Left}));
    }
    page.add(outline(query, theme.query, false, 1));
    page.add(outline(best, theme.key, false, 1));
    const Token& written = trace->written()[row];
    const Node word = chipOf(written, {theme.weight, true, false, 32}).onClick(reading.nextRow);
    const Node output = blockOf(i18n("weighted sum"), theme.value, {.size = {0, 56}});
    const Node result =
        columnOf({output, atLeast({0, 44}, stepArrow(i18n("helps to write"))), word, glossOf(page, written)},
                 {.gap = 4, .centreOn = 0});
    const Node valuesName = roleName(i18n("value $v$"), theme.value).hidden(!blended);
    lines[4].push_back(ifWide(valuesName));
    const Node table =
        gridOf(lines, {.columnGap = wide ? 22.0 : 4.0, .rowGap = 4, .firstColumn = Qt::AlignRight});
    const Node arithmetic = rowOf({wordOf(source[key], {wordSize::label, {}, true}),
                                   explains(formulaOf(worked.formula, {22}), pinOf(scores, row, key))},
                                  {.gap = 16});
    page.show(
        wide ? columnOf({rowOf({table, result.hidden(!blended)}, {.gap = 44}), arithmetic.hidden(!weighed)},
                        {.gap = 12})
             : columnOf({table, word.hidden(!blended)}, {.gap = 10}));
    if (wide) {
        page.add(arrow(soFar.chips.back(), spanning(soFar.chips.back(), query),
                       {.colour = decoderColour(theme), .from = Side::Bottom, .to = Side::Top}));
        page.add(noteOver(valuesName, fromEncoder, encoderColour(theme)));
        page.add(arrow(query, product,
                       {.colour = theme.query,
                        .width = 2.5,
                        .route = LinkStyle::Route::Elbow,
                        .from = Side::Right,
                        .to = Side::Top}));
        page.add(softmaxBetween(aroundAll(scored), aroundAll(bars)));
        for (int j = 0; j < weights.columns(); ++j)
            page.add(arrow(values[j], output,
                           {.colour = withAlpha(theme.value, 0.55),
                            .width = 1 + 22 * weights.values(row, j),
                            .head = false,
                            .from = Side::Right,
                            .to = Side::Left}));
    }

    page.setNumbers(weights);
    page.setLegend(*cells.scale);
    page.addFootnote(i18n("head %1", reading.head.head));
    page.setHint(i18n("Click the written word for the next one, or the query’s name for the other head."));
    page.setCaption(
        i18n("The decoder supplies the query; the encoder supplies the keys and the values. The query "
             "that writes %1 matches %2 best, and takes %3 of its value.",
             quotedToken(written), quotedToken(source[key]), formatNumber(weights.values(row, key), 2)));
    page.setNotes(i18n("This is the attention of lesson 4, done with queries, keys and values. The output is "
                       "joined with the other head’s, "
                       "projected, and added to the decoder’s vector."));
}

} // namespace attnlab::lessons::decoder
