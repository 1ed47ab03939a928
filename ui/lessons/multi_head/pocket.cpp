// Two heads of the pocket model, with all their numbers.

#include "ui/lessons/common/pocket.h"

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

/// The word with the largest weight, in either head, on another word.
int mostDecidedWord(const Stack& stack, const std::vector<Table>& weights) {
    Vector strength(stack.length());
    for (int query = 0; query < stack.length(); ++query)
        strength[query] = isWord(stack.tokens()[query]) ? favouritesOf(stack, weights, query).maxCoeff() : -1;
    return largestAt(strength);
}

} // namespace

void pocket(Page& page) {
    const Theme& theme = page.theme();
    const Pocket run = runPocket(page);
    const Stack stack{run.model, run.trace};
    const auto bothOf = [&](Stage stage) { return tablesOf(page, stack, stage, 0, {0, 2}); };
    const std::vector<Table> weights = bothOf(Stage::Weights), Q = bothOf(Stage::Query),
                             Z = bothOf(Stage::HeadOutput);
    const int row = mostDecidedWord(stack, weights), n = stack.length();
    const bool narrow = page.isNarrow();

    Nodes queries, panels, outputs;
    std::array<int, 2> favourites{};
    for (const int head : {0, 1}) {
        const QColor colour = accent(theme, head);
        const int best = favourites[head] = largestAt(weights[head].values.row(row));
        TokenAxis axis(n, best, 0);
        axis.addRow({}, [&](int j) {
            return barOf(weights[head], row, j, {.colour = colour, .quiet = j != best, .tallest = 90});
        });
        axis.addRow({}, [&](int j) {
            return atLeast({narrow ? 0.0 : 42.0, 0},
                           wordOf(stack.tokens()[j], {wordSize::label, {}, j == best}));
        });
        const auto half = [&](const char* letter, const QColor& role, const Node& part) {
            return titled(QString("$%1_%2$").arg(letter).arg(head), part, role);
        };
        const auto sheet = [&] {
            Nodes halves;
            for (const int owner : {0, 1})
                halves.push_back(sheetOf({accent(theme, owner)}, {.size = {28, 14.0 * n}, .rows = n})
                                     .faded(owner == head ? 1 : 0.2));
            return columnOf(
                {rowOf(halves, {.gap = 2, .wraps = false}), shapeNote(theme, n, Q[head].columns())},
                {.gap = 2, .centreOn = 0});
        };
        const auto upright = [&](const Table& table) {
            return vectorOf(table, row, {.colour = colour, .upright = true});
        };
        const Node q = upright(Q[head]), z = upright(Z[head]);
        const Node middle = columnOf(
            {rowOf({headName(theme, head), noteOf(i18n("weights"))}, {.gap = 14, .wraps = false}), axis},
            {.gap = 6});
        panels.push_back(panelOf(
            rowOf(
                {rowOf({half("q", theme.query, q), signOf("·"), half("K", theme.key, sheet())},
                       {.gap = 6, .wraps = false}),
                 stepArrow(QString("÷√%1, softmax").arg(Q[head].columns())), middle,
                 rowOf({signOf("×"), half("V", theme.value, sheet()), signOf("="), half("z", theme.text, z)},
                       {.gap = 6, .wraps = false})},
                {.gap = 6}),
            {colour, 10}));
        queries.push_back(upright(Q[head]));
        outputs.push_back(upright(Z[head]));
        const LinkStyle style{.colour = colour, .width = 3, .from = Side::Right, .to = Side::Left};
        if (!narrow) {
            page.add(arrow(queries.back(), q, style));
            page.add(arrow(z, outputs.back(), style));
        }
    }
    const Node input =
        columnOf({textOf(stack.quoted(row), {wordSize::token, theme.query, true}),
                  mathOf(i18n("query $q$"), {wordSize::label, theme.query}), columnOf(queries, {.gap = 0})},
                 {.gap = 2, .centreOn = 2});
    const Node joined = columnOf(
        {paragraphOf(i18n("outputs, joined"), {wordSize::label}, 100), columnOf(outputs, {.gap = 0})},
        {.gap = 4, .centreOn = 1});
    page.show(narrow ? columnOf({input, panels[0], panels[1], joined})
                     : rowOf({input, columnOf(panels, {.gap = 22}), joined}, {.gap = 22}));

    page.addFootnote(i18n("a fixed example"));

    page.setNumbers(page.table(stack.trace, {Kind::Encoder, Stage::Joined}));
    const auto finding = [&](int head) {
        return stack.tokens()[favourites[head]].special
                   ? i18n("head %1 mostly rests on the end token", head)
                   : i18n("head %1 reads %2 most", head, stack.quoted(favourites[head]));
    };
    page.setCaption(i18n("In this small model each head gets half of the query, and half of every key (K) "
                         "and value (V). For %1, %2, and %3.",
                         stack.quoted(row), finding(0), finding(1)));
    page.setNotes(i18n("Each head is a whole attention of width 4, with its own softmax. The last lesson "
                       "worked one of these two heads out in full. Trained heads often put their weight on "
                       "the end token when a word has nothing to ask of them."));
}

} // namespace attnlab::lessons::multi_head
