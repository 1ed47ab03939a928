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
            return barOf(weights[head], row, j, {.colour = colour, .quiet = j != best, .tallest = 120});
        });
        axis.addRow({}, [&](int j) {
            return atLeast({narrow ? 0.0 : 46.0, 0},
                           wordOf(stack.tokens()[j], {wordSize::label, {}, j == best}));
        });
        const auto half = [&](const char* letter, const QColor& role, int rows) {
            return titled(QString("$%1_%2$").arg(letter).arg(head),
                          sheetOf({colour}, {.size = {40, 11.0 * rows}, .rows = rows}), role);
        };
        const Node line = rowOf({columnOf({half("q", theme.query, 1), half("K", theme.key, n)}, {.gap = 6}),
                                 stepArrow(), axis, signOf("×"), half("V", theme.value, n)},
                                {.gap = 6});
        panels.push_back(
            panelOf(columnOf({rowOf({headName(theme, head), noteOf(i18n("weights of %1", stack.quoted(row)))},
                                    {.gap = 14, .wraps = false}),
                              line},
                             {.gap = 0, .align = Qt::AlignHCenter}),
                    {colour, 10}));
        queries.push_back(vectorOf(Q[head], row, {.colour = colour}));
        outputs.push_back(vectorOf(Z[head], row, {.colour = colour}));
    }
    const auto named = [&](const QString& name, const QColor& colour, const Node& part) {
        return rowOf({mathOf(name, {wordSize::label, colour}), part}, {.gap = 10, .centreOn = 1});
    };
    const auto cut = [&] { return sheetOf(headColours(theme, 2), {.size = {80, 11.0 * n}, .rows = n}); };
    const Node inputs =
        panelOf(rowOf({textOf(stack.quoted(row), {wordSize::token, theme.query, true}),
                       named(i18n("query $q$"), theme.query, rowOf(queries, {.gap = 0, .wraps = false})),
                       space(4), named(i18n("keys $K$"), theme.key, cut()), space(4),
                       named(i18n("values $V$"), theme.value, cut())},
                      {.gap = 10}),
                {.padding = 8});
    const Node joined = named(i18n("outputs, joined"), {}, rowOf(outputs, {.gap = 0, .wraps = false}));
    if (narrow) {
        page.show(columnOf({inputs, panels[0], panels[1], joined}));
    } else {
        for (const int head : {0, 1}) {
            const LinkStyle style{
                .colour = accent(theme, head), .width = 3, .from = Side::Top, .to = Side::Bottom};
            page.add(arrow(Anchor(inputs).at(0.35 + 0.3 * head, 0), panels[head], style));
            page.add(arrow(panels[head], outputs[head], style));
        }
        page.show(
            columnOf({joined, space(44, 60), rowOf(panels, {.gap = 18}), space(44, 60), inputs}, {.gap = 0}));
    }

    page.addFootnote(i18n("a fixed example"));

    page.setNumbers(page.table(stack.trace, {Kind::Encoder, Stage::Joined}));
    const auto finding = [&](int head) {
        return stack.tokens()[favourites[head]].special
                   ? i18n("head %1 mostly rests on the end token", head)
                   : i18n("head %1 reads %2 most", head, stack.quoted(favourites[head]));
    };
    page.setCaption(i18n("The query, keys and values are each cut in half, and each head attends with its "
                         "own halves. For %1, %2, and %3.",
                         stack.quoted(row), finding(0), finding(1)));
    page.setNotes(i18n("Each head is a whole attention of width 4, with its own softmax. The last lesson "
                       "worked one of these two heads out in full. Trained heads often put their weight on "
                       "the end token when a word has nothing to ask of them."));
}

} // namespace attnlab::lessons::multi_head
