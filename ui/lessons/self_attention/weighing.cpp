// One row of the worked example, from its scores to its weights.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"
#include "ui/lessons/self_attention/tiny.h"

namespace attnlab::lessons::self_attention {

void weighing(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const Table dots = tiny.table(Stage::Products), scores = tiny.table(Stage::Scores),
                weights = tiny.table(Stage::Weights);
    const int query =
        pinnedIn(page, weights, {0, page.control(controls::query, {.labels = tiny.words}).index}).y();
    const int best = largestAt(weights.values.row(query));
    // Typed numbers can be too large for exp. Taking the largest score from all of them changes no weight.
    const float top = scores.values(query, best);
    const float shift = top > 10 || top < -2 ? top : 0;
    const Vector exact = (scores.values.row(query).array() - shift).exp();
    // The total is that of the numbers as they are written.
    const int decimals = exact.maxCoeff() > 4 ? 1 : 2;
    const float unit = decimals == 1 ? 10 : 100;
    const Vector powers = (exact.array() * unit).round() / unit;
    const QString total = formatNumber(powers.sum(), decimals);
    QStringList terms;
    for (const float power : powers)
        terms << formatNumber(power, decimals);
    const QString addition = terms.join(" + ") + " = " + total;
    const QString raise = shift == 0 ? "exp" : "$\\text{exp}(x −" + factorText(shift) + ")$";

    const bool narrow = page.isNarrow();
    const int size = narrow ? wordSize::label : 32;
    const auto heading = [&](const QString& name, const QColor& colour = {}) {
        return paragraphOf(name, {narrow ? wordSize::note : wordSize::label, colour}, narrow ? 70 : 200);
    };
    const auto operation = [&](const QString& tex) {
        return mathOf(tex, {narrow ? wordSize::note : wordSize::token, theme.weight});
    };
    const auto step = [&] { return narrow ? Node() : rowOf({stepArrow()}); };
    const auto lane = [&](double weight, double before) {
        return narrow ? Node() : weightBarOf(weight, 200, 44, before);
    };
    const Node exponential = operation(raise), division = operation("÷ " + total).worked(addition),
               brace = textOf("softmax", {wordSize::token, theme.weight, true});
    std::vector<Nodes> rows{{{}, {}, {}, {}, {}, columnOf({brace, space(8)}, {.gap = 0})},
                            {paragraphOf(i18n("query of %1", tiny.quoted(query)),
                                         {wordSize::label, theme.query, true}, narrow ? 70 : 200),
                             heading(i18n("score")),
                             mathOf(R"($÷\sqrt{2}$)", {narrow ? wordSize::note : wordSize::token}),
                             heading(i18n("scaled")), exponential, heading(i18n("positive")), division,
                             heading(i18n("weight"), theme.weight)}};
    QStringList shares;
    double before = 0;
    for (int key = 0; key < Tiny::length; before += weights.values(query, key++)) {
        const bool lit = key == best;

        shares << formatNumber(weights.values(query, key), 4);
        rows.push_back(
            {atLeast({0, 58}, textOf(narrow ? tiny.words[key] : i18n("key of %1", tiny.quoted(key)),
                                     {wordSize::label, theme.key, lit})),
             explains(textOf(plainNumber(dots.values(query, key)), {size, {}, lit}), pinOf(dots, query, key)),
             step(), numberOf(scores, query, key, 2, {size, {}, lit}), step(),
             textOf(terms[key], {size, {}, lit})
                 .worked(QString("exp(%1) = %2")
                             .arg(formatNumber(scores.values(query, key) - shift, 4),
                                  formatNumber(exact[key], 3))),
             step(), numberOf(weights, query, key, 2, {size, theme.weight, lit}),
             lane(weights.values(query, key), before)});
    }
    rows.push_back({atLeast({narrow ? 0.0 : 110, 70}, textOf(i18n("total"))),
                    {},
                    {},
                    {},
                    {},
                    textOf(total, {size}).worked(addition),
                    {},
                    textOf("1", {size, theme.weight, true}).worked(shares.join(" + ") + " = 1"),
                    lane(1, 0)});
    page.add(bracket(Anchor(exponential) | division, Side::Top, theme.weight));
    page.add(shade(Anchor(rows.back()[0]) | rows.back()[narrow ? 7 : 8], theme.muted, 6));
    page.show(gridOf(rows, {.columnGap = narrow ? 5.0 : 26.0, .rowGap = 20, .firstColumn = Qt::AlignRight}));

    page.setNumbers(weights);
    page.addFootnote(i18n("numbers are rounded"));
    page.setCaption(i18n("Divide by √2, as a key has 2 numbers. Softmax makes each score positive and "
                         "divides by the total. %2 has the highest score, so %1 gives it the most: %3.",
                         tiny.quoted(query), tiny.quoted(best),
                         formatNumber(weights.values(query, best), 2)));
    page.setNotes(i18n("Softmax raises e to the power of each score and divides by the row’s total. Negative "
                       "scores become small positive weights, never negative ones. The keys compete within a "
                       "row, but the queries don’t compete with each other: all of them may choose the same "
                       "key, and a key may be chosen by none. If a heatmap’s columns sum to 1 instead, "
                       "softmax ran along the wrong axis or the picture is transposed."));
}

} // namespace attnlab::lessons::self_attention
