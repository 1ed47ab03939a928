// What an induction head reads, and how an earlier head lets it find that.

#include "ui/lessons/circuits/controls.h"
#include "ui/lessons/circuits/copying.h"
#include "ui/lessons/circuits/lesson.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/training/parts.h"

namespace attnlab::lessons::circuits {
namespace {

using training::headingOf;

/// An arrow that leaves one token, runs level with its name, and comes back to another.
Link detour(const Anchor& from, const Anchor& to, const Anchor& name, const Ink& ink, bool head = true) {
    return {[=](const Part& part, const Metrics&) {
        const QRectF a = from.box(), b = to.box(), words = name.box();
        if (a.isNull() || b.isNull() || words.isNull())
            return;
        const bool over = words.center().y() < a.top();
        const double level = over ? words.bottom() + 6 : words.top() - 6;
        const QPointF start = over ? topOf(a, 3) : bottomOf(a, 3), end = over ? topOf(b, 3) : bottomOf(b, 3);
        const QList<QPointF> route{start, {start.x(), level}, {end.x(), level}, end};
        if (head)
            drawArrow(part, route, ink);
        else
            drawLine(part, route, ink);
    }};
}

int sizeFor(const Page& page, const Copying& copying) {
    return page.isNarrow() || copying.first > 0 ? wordSize::label : 38;
}

} // namespace

void induction(Page& page) {
    const Theme& theme = page.theme();
    const Copying copying = anyCopying(page);
    const Span repeats = copying.repeats();
    const int row =
        repeats.first + page.control(controls::repeated, {.high = repeats.count - 1,
                                                          .initial = copying.clearestRow() - repeats.first,
                                                          .counted = true});
    const int shown = revealedParts(page, 2);
    const int query = row - copying.first, read = copying.sourceOf(query);
    const Table weights = page.table(copying.trace, siteOf(copying.induction.head, Stage::Weights));
    const Token predicted = copying.trace->candidates(row, 1).at(0).token;
    const bool copies = predicted.id == copying.tokens()[row + 1].id;
    const QColor colour = inductionColour(theme), copy = accent(theme, 4);
    const int size = sizeFor(page, copying);
    const auto step = [&](const QString& text, const QColor& ink, const Table& table, int i, int j) {
        return rowOf({headingOf(text, ink), numberOf(table, i, j, 2, {wordSize::label, ink, true})},
                     {.gap = 10, .wraps = false});
    };

    TokenAxis axis(query + 2, query, 0);
    const Node copyStep = axis.addOver(
        read, query + 1,
        step(copies ? i18n("2. Copy it, with probability") : i18n("2. Predict, with probability"), copy,
             training::probabilityOf(page, copying.trace, row, predicted.id), 0, 0)
            .hidden(shown < 2));
    axis.addSpace(34, 56);
    const Node readStep = axis.addOver(
        read, query,
        step(i18n("1. Read what came next, with weight"), colour, weights, row, copying.sourceOf(row))
            .hidden(shown < 1));
    axis.addSpace(50, 80);
    const Nodes chips = axis.addRow({}, [&](int j) {
        if (j > query)
            return shown < 2 ? chipOf("?", {copy, true, true, size})
                             : chipOf(predicted, {copy, true, true, size});
        const QColor ink = j == query               ? theme.query
                           : j == read - 1          ? theme.muted
                           : j == read && shown > 0 ? colour
                                                    : QColor();
        return chipOf(copying.tokens()[copying.first + j], {ink, ink.isValid(), false, size})
            .named("token" + asText(j));
    });
    axis.addSpace(30, 40);
    const Node same =
        axis.addOver(read - 1, query, textOf(i18n("the same token"), {wordSize::label, theme.muted}));
    page.show(axis);
    const Anchor left(
        [chip = chips[read]] { return chip->box().translated(-0.22 * chip->box().width(), 0); });
    const Anchor right(
        [chip = chips[read]] { return chip->box().translated(0.22 * chip->box().width(), 0); });
    page.add(detour(chips[query], chips[read - 1], same, {.stroke = theme.muted, .width = 2}, false));
    page.add(detour(chips[query], right, readStep, {.stroke = colour, .width = 4}));
    page.add(detour(left, chips[query + 1], copyStep, {.stroke = copy, .width = 4}));

    page.setNumbers(weights);
    page.addFootnote(nameOfHead(copying.induction.head));
    const bool works = copies && weights.values(row, copying.sourceOf(row)) > 0.5;
    page.setCaption(
        works && copying.first == 0
            ? i18n("A new, two-layer model, trained on random letters that repeat. Last time %1 was followed "
                   "by %2: the head reads that token, and the model predicts it again.",
                   copying.quoted(row), copying.quoted(row + 1))
        : works
            ? i18n("These tokens are unrelated, so nothing memorised can help. But last time %1 was followed "
                   "by %2: the head reads that token, and the model predicts it again.",
                   copying.quoted(row), copying.quoted(row + 1))
            : i18n("Last time %1 was followed by %2, so an induction head would read that token and copy "
                   "it. Here this model does so only in part, if at all.",
                   copying.quoted(row), copying.quoted(row + 1)));
    page.setNotes(i18n(
        "This is the simplest kind of learning from the context: it works for any pair of tokens, such as "
        "a name that the model has never met. The small model has two layers of one head each, and no "
        "feed-forward networks. The length of the repeat varied in training, so counting back a fixed "
        "distance wouldn’t work. Ask: how can one head find the token after a match?"));
}

void twoHeads(Page& page) {
    const Theme& theme = page.theme();
    const Copying copying = anyCopying(page);
    const int row = copying.clearestRow(), shown = revealedParts(page, 1);
    const int query = row - copying.first, read = copying.sourceOf(query), count = query + 1;
    const Span span{copying.first, count};
    const Table back = training::blockIn(
        page.table(copying.trace, siteOf(copying.previous.head, Stage::Weights)), span, span);
    const Table found = training::blockIn(
        page.table(copying.trace, siteOf(copying.induction.head, Stage::Weights)), {row, 1}, span);
    const QColor lower = previousColour(theme), upper = inductionColour(theme);
    const auto labelAt = [&](int j) { return labelOf(copying.tokens()[copying.first + j]); };
    const auto nameOf = [](const QString& kind, Head head, const QColor& colour) {
        return columnOf({headingOf(kind, colour), textOf(nameOfHead(head), {wordSize::note, colour})},
                        {.gap = 0, .align = Qt::AlignRight});
    };
    const bool roomy = copying.first == 0 && !page.isNarrow();
    const auto card = [&](int j, const QColor& ink, const QColor& frame) {
        const QString note = j == 0 ? QString() : i18n("after %1", labelAt(j - 1));
        Nodes lines{textOf(labelAt(j), {roomy ? wordSize::token : wordSize::number, {}, frame.isValid()})};
        for (const QString& line :
             roomy ? QStringList{note} : QStringList{note.section(' ', 0, 0), note.section(' ', 1)})
            lines.push_back(textOf(line, {wordSize::note, ink, frame.isValid()}));
        return panelOf(columnOf(lines, {.gap = 0}), {frame, roomy ? 6.0 : 4.0});
    };

    TokenAxis axis(count, query, 0);
    const Node asking = axis.addOver(
        query, query,
        chipOf(i18n("query: who is after %1?", labelAt(query)), {theme.query, true, false, wordSize::label})
            .hidden(shown < 1));
    axis.addCentred(space(80, 130),
                    nameOf(i18n("induction head"), copying.induction.head, upper).hidden(shown < 1));
    const Nodes noted = axis.addRow(textOf(i18n("keys"), {wordSize::label, theme.key}), [&](int j) {
        const QColor frame = j == read && shown > 0 ? theme.key : QColor();
        return card(j, frame.isValid() ? frame : lower, frame);
    });
    axis.addCentred(space(70, 120), nameOf(i18n("previous-token head"), copying.previous.head, lower));
    const Nodes chips = axis.addRow(textOf(i18n("tokens")), [&](int j) {
        const bool same = j == query || j == read - 1;
        return chipOf(copying.tokens()[copying.first + j],
                      {j == query ? theme.query
                       : same     ? theme.muted
                                  : QColor(),
                       same, false, roomy ? wordSize::token : wordSize::number})
            .named("token" + asText(j));
    });
    page.show(axis);
    for (int j = 1; j < count; ++j)
        training::addRibbons(page, back.values.row(j), chips, {noted[j]},
                             j == read || shown == 0 ? lower : theme.tint(lower, 0.45), 18);
    training::addRibbons(page, found.values, noted, {asking}, upper, 18);
    const Anchor above([asking, last = noted.back()] {
        const QRectF box = asking->box();
        return box.isNull() ? box : rectAround({last->box().center().x(), box.center().y()}, 2, box.height());
    });
    page.add(arrow(noted.back(), above, {.colour = theme.query, .width = 3}));

    page.setNumbers(found);
    page.addFootnote(i18n("the bands are weights; the notes are our reading of the vectors"));
    const bool fits = copying.previous.head.layer < copying.induction.head.layer &&
                      back.values(read, read - 1) > 0.5 && found.values(0, read) > 0.5;
    page.setCaption(
        fits ? i18n("The lower head notes on each token which one it follows. The upper head’s query then "
                    "matches the note on %1, and so reads the token that came after %2.",
                    copying.quoted(row + 1), copying.quoted(row))
             : i18n("In an induction circuit one head notes which token each follows, and a later head "
                    "looks for that note. These two heads come nearest, but fit only loosely."));
    page.setNotes(
        i18n("A key is made from its own position’s vector, so in the first layer it can’t know which token "
             "came before. The previous-token head adds that to the vector, through the residual connection, "
             "and the next layer makes its keys from it. Heads that work together like this are called a "
             "circuit. Elhage and others described this one in 2021."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Copying copying = anyCopying(page, 1);
    const int row = copying.clearestRow(), query = row - copying.first, read = copying.sourceOf(query);
    const Table weights =
        training::blockIn(page.table(copying.trace, siteOf(copying.induction.head, Stage::Weights)), {row, 1},
                          {copying.first, query + 1});
    const QString earlier = copying.quoted(row), next = copying.quoted(row + 1);
    const bool revealed = page.ask(
        i18n("The query is the last token, %1. To which token does the induction head give most weight?",
             earlier),
        weights.values(0, read) > 0.5 ? i18n("Not to the earlier %1, but to %2, just after it. That is the "
                                             "token to copy, and its key says that it "
                                             "follows %1.",
                                             earlier, next)
                                      : i18n("An induction head reads %2, the token after the earlier %1. "
                                             "This model’s likeliest such head gives "
                                             "it less than half.",
                                             earlier, next));
    const QColor colour = inductionColour(theme);
    TokenAxis axis(query + 1, query);
    axis.addOver(read, read,
                 chipOf(i18n("its key says: after %1", labelOf(copying.tokens()[row])),
                        {theme.key, true, false, wordSize::label})
                     .hidden(!revealed));
    axis.addRow(textOf(i18n("weights"), {wordSize::label, colour}), [&](int j) {
        return atLeast({0, 220},
                       revealed ? barOf(weights, 0, j, {.colour = colour, .quiet = j != read, .tallest = 200})
                                : blockOf("?", colour, {.size = {40, 200}, .dashed = true, .textSize = 32}));
    });
    const Nodes chips = axis.addRow(textOf(i18n("keys"), {wordSize::label, theme.key}), [&](int j) {
        const QColor ink = j == query                  ? theme.query
                           : revealed && j == read - 1 ? theme.muted
                           : revealed && j == read     ? colour
                                                       : QColor();
        return chipOf(copying.tokens()[copying.first + j],
                      {ink, ink.isValid(), false, sizeFor(page, copying)});
    });
    axis.addOver(query, query, headingOf(i18n("query"), theme.query));
    page.show(axis);
    page.setNumbers(weights);
    page.addFootnote(nameOfHead(copying.induction.head));
    page.setNotes(
        i18n("Most people point at the earlier copy of the token. A head that read that would only fetch the "
             "token that it already has. Such heads exist too, and are called duplicate-token heads."));
}

} // namespace attnlab::lessons::circuits
