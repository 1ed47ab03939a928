// Two heads of the pocket model, with all their numbers.

#include "ui/lessons/common/pocket.h"

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

/// The written word for which both heads look hardest, at different tokens.
int mostDividedStep(const Trace& trace, const Matrix& first, const Matrix& second) {
    Vector division(first.rows());
    for (int row = 0; row < first.rows(); ++row)
        division[row] = !isWord(trace.written()[row]) ? -1
                        : largestAt(first.row(row)) == largestAt(second.row(row))
                            ? 0
                            : first.row(row).maxCoeff() * second.row(row).maxCoeff();
    return largestAt(division);
}

} // namespace

// The pocket model's encoder has little to do, and its weights are almost even, so this shows the decoder's
// attention over the sentence.
void pocket(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const auto tableOf = [&](Stage stage, int head) {
        return page.table(trace, {Kind::Cross, stage, 0, head});
    };
    const Table weights[] = {tableOf(Stage::Weights, 0), tableOf(Stage::Weights, 1)};
    const int row = mostDividedStep(*trace, weights[0].values, weights[1].values);
    const std::vector<Token>& source = trace->keys(Kind::Cross);
    const bool narrow = page.isNarrow();

    Nodes queries, panels, outputs;
    QStringList favourites;
    for (const int head : {0, 1}) {
        const QColor colour = accent(theme, head);
        const auto cells = [&](Stage stage) {
            return vectorOf(tableOf(stage, head), row, {.colour = colour, .upright = !narrow});
        };
        const int best = largestAt(weights[head].values.row(row));
        favourites << inQuotes(labelOf(source[best]));
        const Table scores = tableOf(Stage::Scores, head);
        TokenAxis axis(weights[head].columns(), best, 0);
        axis.addRow(mathOf(i18n("weight $α$"), {wordSize::note, theme.muted}), [&](int j) {
            return barOf(weights[head], row, j, {.colour = colour, .quiet = j != best, .tallest = 110});
        });
        axis.addRow(formulaOf(R"(\q{q}·\k{k}/\sqrt{4})", {22}), [&](int j) {
            return numberOf(scores, row, j, 1, {wordSize::number, j == best ? theme.text : theme.muted});
        });
        axis.addRow(headName(theme, head), [&](int j) {
            return atLeast({narrow ? 0.0 : 62.0, 0}, wordOf(source[j], {wordSize::label, {}, j == best}));
        });
        const Node query = cells(Stage::Query), output = cells(Stage::HeadOutput);
        panels.push_back(
            panelOf(rowOf({query, stepArrow(), axis, stepArrow(R"($\sum α\,\v{v}$)"), output}, {.gap = 10}),
                    {colour, 10}));
        queries.push_back(cells(Stage::Query));
        outputs.push_back(cells(Stage::HeadOutput));
        if (!narrow) {
            page.add(arrow(queries.back(), panels.back(),
                           {.colour = colour, .width = 3, .from = Side::Right, .to = Side::Left}));
            page.add(arrow(panels.back(), outputs.back(),
                           {.colour = colour, .width = 3, .from = Side::Right, .to = Side::Left}));
        }
    }
    const auto whole = [&](const Nodes& halves) {
        return narrow ? rowOf(halves, {.gap = 0, .wraps = false}) : columnOf(halves, {.gap = 0});
    };
    const Node asking =
        columnOf({noteOf(i18n("to write")), chipOf(trace->written()[row], {theme.query, true}),
                  mathOf(i18n("query $q$"), {wordSize::label, theme.query}), whole(queries)},
                 {.gap = 4, .centreOn = 3});
    page.show(
        rowOf({asking, columnOf(panels, {.gap = 14}), titled(i18n("joined"), whole(outputs))}, {.gap = 40}));

    page.addFootnote(i18n("the decoder reads the sentence, as in lesson 4"));
    page.addFootnote(i18n("a fixed example"));
    page.setNumbers(page.table(trace, {Kind::Cross, Stage::Joined}));
    const QString word = inQuotes(labelOf(trace->written()[row]));
    page.setCaption(
        favourites[0] == favourites[1]
            ? i18n("Each half of the query has its own keys, softmax and values. To write %1, both heads "
                   "read %2 most. Their outputs are kept side by side.",
                   word, favourites[0])
            : i18n("Each half of the query has its own keys, softmax and values. To write %1, head 0 reads "
                   "%2 most and head 1 reads %3. The joined vector holds both findings.",
                   word, favourites[0], favourites[1]));
    page.setNotes(i18n("Keys and values are cut in half just as the query is, so each head is a whole "
                       "attention of width 4. Check a row: "
                       "the weights are the softmax of the scores under them. Heads work in the same way in "
                       "all three of a Transformer’s attentions. "
                       "This page shows the decoder’s attention over the sentence, because the pocket "
                       "model’s sentences leave its encoder little to do."));
}

} // namespace attnlab::lessons::multi_head
