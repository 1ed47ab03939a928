// Two heads of the pocket model, with the numbers that count.

#include "ui/lessons/common/pocket.h"

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

/// Tokens with less weight than this, or past the heaviest few, share one row.
constexpr float leastWritten = 0.05F;
constexpr int mostWritten = 3;

/// The word whose two heads read different words, and most firmly.
int mostDecidedWord(const SelfAttentionRun& stack, const std::vector<Table>& weights) {
    Vector strength = Vector::Constant(stack.length(), -1);
    for (int query = 0; query < stack.length(); ++query) {
        Vector read = Vector::Zero(stack.length());
        for (const Table& head : weights)
            if (const int key = largestAt(head.values.row(query)); isWord(stack.tokens()[key]))
                read[key] = std::max(read[key], head.values(query, key));
        if (isWord(stack.tokens()[query]))
            strength[query] = read.sum() - 0.9F * read.maxCoeff();
    }
    return largestAt(strength);
}

Node lyingBarOf(double weight) {
    return leafOf([](const Metrics& metrics, QSizeF) { return Extent(metrics(64), metrics(22)); },
                  [=](const Part& part, const QRectF& box, const Metrics&) {
                      drawBox(part,
                              {box.topLeft(), QSizeF(std::max(2.0, weight * box.width()), box.height())},
                              {.fill = part.theme().weight}, 2);
                  });
}

/// From a head's keys to its values, with a row for each token.
Node attentionOfHead(Page& page, const SelfAttentionRun& stack, int head, int query,
                     const ColourScale& scale) {
    const Theme& theme = page.theme();
    const auto tableOf = [&](Stage stage) { return page.table(stack.trace, {stack.kind, stage, 0, head}); };
    const Table K = tableOf(Stage::Key), V = tableOf(Stage::Value), scores = tableOf(Stage::Scores),
                weights = tableOf(Stage::Weights);
    const auto heading = [&](const QString& tex) { return formulaOf(tex.arg(head), {24}); };
    std::vector<Nodes> scoring{{headName(theme, head), heading(R"(\k{K_%1})"),
                                heading(QString(R"(\q{q_%2} · \k{k}\,/\sqrt{%1})").arg(K.columns()))}};
    std::vector<Nodes> blending{
        {textOf("softmax", {wordSize::number, theme.weight, true}), {}, heading(R"(\v{V_%1})")}};
    const auto weighed = [](const Node& number, double weight) {
        return rowOf({number, lyingBarOf(weight)}, {.gap = 6, .wraps = false});
    };
    const std::vector<int> order = ranked(weights.values.row(query));
    QStringList others;
    double rest = 0;
    for (int rank = 0; const int j : order) {
        const float weight = weights.values(query, j);
        if (++rank > mostWritten || weight < leastWritten) {
            others << formatNumber(weight, 3);
            rest += weight;
            continue;
        }
        const TextStyle number{wordSize::number, theme.text, rank == 1};
        scoring.push_back({wordOf(stack.tokens()[j], {wordSize::label, theme.text, rank == 1}),
                           vectorOf(K, j, {.scale = scale}), numberOf(scores, query, j, 1, number)});
        blending.push_back({weighed(numberOf(weights, query, j, 2, number), weight), textOf("×", number),
                            vectorOf(V, j, {.scale = scale})});
    }
    if (!others.isEmpty()) {
        const TextStyle quiet{wordSize::number, theme.muted};
        scoring.push_back(
            {textOf(i18n("%1 more", others.size()), quiet), textOf("…", quiet), textOf("…", quiet)});
        blending.push_back({weighed(textOf(formatNumber(rest, 2), quiet)
                                        .worked(others.join(" + ") + " ≈ " + formatNumber(rest, 3)),
                                    rest),
                            textOf("×", quiet), textOf("…", quiet)});
    }
    const GridOptions tight{.columnGap = 10, .rowGap = 4, .firstColumn = Qt::AlignRight};
    if (page.isNarrow())
        return columnOf({gridOf(scoring, tight), gridOf(blending, tight)});
    for (std::size_t row = 0; row < scoring.size(); ++row)
        scoring[row].insert(scoring[row].end(), blending[row].begin(), blending[row].end());
    return gridOf(scoring, tight);
}

} // namespace

void pocket(Page& page) {
    const Theme& theme = page.theme();
    const Pocket run = runPocket(page);
    const SelfAttentionRun stack{run.model, run.trace};
    const auto bothOf = [&](Stage stage) { return tablesOf(page, stack, stage, 0, {0, 2}); };
    const std::vector<Table> weights = bothOf(Stage::Weights), Q = bothOf(Stage::Query),
                             Z = bothOf(Stage::HeadOutput);
    const int row = mostDecidedWord(stack, weights);
    const bool narrow = page.isNarrow();
    const ColourScale scale{ColourScale::Map::Signed, -3, 3, true};

    Nodes queries, panels, outputs;
    for (const int head : {0, 1}) {
        const QColor colour = accent(theme, head);
        const auto half = [&](const Table& table) {
            const Node cells = vectorOf(table, row, {.scale = scale, .upright = !narrow});
            page.add(outline(cells, colour, false, 1));
            return cells;
        };
        const Node q = half(Q[head]), z = half(Z[head]);
        panels.push_back(panelOf(rowOf({titled(QString("$q_%1$").arg(head), q, theme.query),
                                        attentionOfHead(page, stack, head, row, scale),
                                        stepArrow(i18n("sum")), titled(QString("$z_%1$").arg(head), z)},
                                       {.gap = 10}),
                                 {colour, 10}));
        queries.push_back(half(Q[head]));
        outputs.push_back(half(Z[head]));
        const LinkStyle style{.colour = colour, .width = 3, .from = Side::Right, .to = Side::Left};
        if (!narrow) {
            page.add(arrow(queries.back(), q, style));
            page.add(arrow(z, outputs.back(), style));
        }
    }
    const auto whole = [&](const Nodes& halves) {
        return narrow ? rowOf(halves, {.gap = 5, .wraps = false}) : columnOf(halves, {.gap = 5});
    };
    const Node input = columnOf({textOf(stack.quoted(row), {wordSize::token, theme.query, true}),
                                 mathOf(i18n("query $q$"), {wordSize::label, theme.query}), whole(queries)},
                                {.gap = 4, .centreOn = 2});
    const Node joined =
        columnOf({paragraphOf(i18n("outputs, joined"), {wordSize::label}, 100), whole(outputs)},
                 {.gap = 6, .centreOn = 1});
    page.show(columnOf(
        {paragraphOf(i18n("The pocket model reads %1", inQuotes(run.sentence, 40)), {wordSize::label}, 900),
         narrow ? columnOf({input, panels[0], panels[1], joined})
                : rowOf({input, columnOf(panels, {.gap = 18}), joined}, {.gap = 20})},
        {.gap = 8}));

    page.addFootnote(i18n("a fixed example"));
    page.setLegend(scale);
    page.setNumbers(page.table(stack.trace, {Kind::Encoder, Stage::Joined}));
    const auto finding = [&](int head) {
        const int key = largestAt(weights[head].values.row(row));
        return stack.tokens()[key].special ? i18n("head %1 mostly rests on the end token", head)
                                           : i18n("head %1 reads %2 most", head, stack.quoted(key));
    };
    page.setCaption(i18n("In this small model each head gets half of the query, and half of every key (K) "
                         "and value (V). For %1, %2, and %3.",
                         stack.quoted(row), finding(0), finding(1)));
    page.setNotes(i18n("Each head is a whole attention of width 4, with its own softmax. The last lesson "
                       "worked one of these two heads out in full. Trained heads often put their weight on "
                       "the end token when a word has nothing to ask of them."));
}

} // namespace attnlab::lessons::multi_head
