// Two heads of the pocket model, with the numbers that count.

#include "ui/lessons/common/pocket.h"

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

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

/// One head's weights, over the sentence.
Node attentionOfHead(const Theme& theme, const SelfAttentionRun& stack, const Table& weights, int head,
                     int query) {
    const int favourite = largestAt(weights.values.row(query));
    TokenAxis axis(stack.length(), query, 2);
    axis.addRow(
        {}, [&](int key) { return barOf(weights, query, key, {.quiet = key != favourite, .tallest = 80}); });
    axis.addRow({}, [&](int key) {
        return wordOf(stack.tokens()[key], {wordSize::label, theme.text, key == favourite});
    });
    return columnOf({rowOf({headName(theme, head), textOf(i18n("weights"), {wordSize::label, theme.weight})},
                           {.gap = 10, .wraps = false}),
                     axis},
                    {.gap = 2});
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
        panels.push_back(panelOf(
            rowOf({titled(QString("$q_%1$").arg(head), q, theme.query),
                   stepArrow(i18n("keys"), false, theme.key),
                   attentionOfHead(theme, stack, weights[head], head, row),
                   stepArrow(i18n("values"), false, theme.value), titled(QString("$z_%1$").arg(head), z)},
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
    page.show(narrow ? columnOf({input, panels[0], panels[1], joined})
                     : rowOf({input, columnOf(panels, {.gap = 18}), joined}, {.gap = 56}));

    page.addFootnote(i18n("a fixed example"));
    page.setLegend(scale);
    page.setNumbers(page.table(stack.trace, {Kind::Encoder, Stage::Joined}));
    const auto finding = [&](int head) {
        const int key = largestAt(weights[head].values.row(row));
        return stack.tokens()[key].special ? i18n("head %1 mostly rests on the end token", head)
                                           : i18n("head %1 reads %2 most", head, stack.quoted(key));
    };
    page.setCaption(i18n(
        "Each head takes half of the query, and attends with keys and values of its own. For %1, %2, and %3.",
        stack.quoted(row), finding(0), finding(1)));
    page.setNotes(i18n("Each head is a whole attention of width 4, with its own softmax. The last lesson "
                       "worked one of these two heads out in full. Trained heads often put their weight on "
                       "the end token when a word has nothing to ask of them."));
}

} // namespace attnlab::lessons::multi_head
