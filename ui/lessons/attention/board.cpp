#include "ui/lessons/attention/board.h"

#include "ui/lessons/attention/controls.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::attention {
namespace {

constexpr double scoreLimit = 50;

double inTenths(double score) {
    return qRound(10 * score) / 10.0;
}

/// Makes a bar of this range follow the pointer.
Link draggingOf(const Anchor& bar, const BarStyle& style, const Real& score) {
    return {[=](const Part& part, const Metrics& metrics) {
                const QRectF box = bar.box();
                const double length = box.height() - 1.35 * metrics.text(wordSize::number);
                const auto drag = [=](Scene& scene, QPointF, QPointF to) {
                    score.set(inTenths(std::lerp(style.low, style.high, (box.bottom() - to.y()) / length)))(
                        scene);
                };
                if (!box.isNull())
                    part.add(Hotspot{
                        .area = box, .tip = i18n("Drag up or down to change this score"), .drag = drag});
            },
            false};
}

} // namespace

Node cellsOf(const Table& table, int row, const QColor& colour, int decimals) {
    return vectorOf(table, row, {.colour = colour, .decimals = decimals, .most = numbersShown});
}

Board::Board(Page& page)
    : page(page), theme(page.theme()), original(page.run(Architecture::Attention)), trace(original),
      source(original->keys(Kind::Cross)), states(page.table(original, encoderStates)),
      key(page.index(controls::key, count(), count() - 1)) {}

void Board::chooseOutputWord(int initial) {
    word = page.control(
        controls::outputWord,
        {.high = original->written().size() - 1, .initial = initial, .resettable = false, .counted = true});
    key = page.index(controls::key, count(), largestAt(weights()));
}

void Board::chooseBlendedWord() {
    const Matrix all = original->matrix(siteOf(onlyHead, Stage::Weights));
    int blended = lastWordOf(original->written());
    float most = 0;
    for (int t = 1; t < all.rows() && !keepsFirstDefaults(page); ++t) {
        const std::vector<int> order = ranked(all.row(t));
        const float blend = all(t, order[0]) * all(t, order[1]) * all(t, order[1]);
        if (isWord(original->written()[t]) && isWord(source[order[0]]) && isWord(source[order[1]]) &&
            blend > most) {
            most = blend;
            blended = t;
        }
    }
    chooseOutputWord(blended);
}

Intervention Board::equalWeightsSwitch() {
    if (!page.control(controls::equalWeights))
        return {};
    return {.weights = {{onlyHead, word}}};
}

void Board::applyWhatIfs(Intervention whatIf) {
    for (int j = 0; j < count(); ++j)
        if (const std::optional<double> score = page.value(controls::draggedScore.at(word, j)))
            whatIf.scores.push_back(
                {onlyHead, word, j, static_cast<float>(std::clamp(*score, -scoreLimit, scoreLimit))});
    if (!whatIf.empty())
        trace = page.run(Architecture::Attention, whatIf);
}

void Board::exportRow(Stage stage) const {
    const Table all = table(stage);
    page.setNumbers({all.values.row(word), {labelOf(trace->written()[word])}, all.columnLabels});
}

Node Board::rowName(const QColor& colour, const QString& name) const {
    return atLeast({104, 0}, labelIn(colour, name).aligned(Qt::AlignRight));
}

Node Board::contextBlock() const {
    return blockOf(i18n("context $c$"), theme.value, {.size = {120, 44}, .solid = true}).named("context");
}

void Board::addWeightedStates(TokenAxis& axis, const Node& context) const {
    const Vector alpha = weights();
    axis.addSpace(44, 220);
    const Nodes scaled = axis.addRow(rowName(theme.value, "$α_j h_j$"), [&](int j) {
        const double strength = 0.1 + 0.9 * std::min(1.0, 1.5 * alpha[j]);
        return blockOf({}, theme.tint(theme.value, strength), {.size = {52, 30}, .solid = true})
            .named("scaled" + asText(j));
    });
    // The ribbons arrive side by side, so that together they are as wide as a weight of 1.
    constexpr double widest = 60;
    double before = 0;
    for (int j = 0; j < count(); ++j) {
        const double landing = 0.25 + 0.5 * (before + alpha[j] / 2);
        page.add(ribbon(scaled[j], Anchor(context).at(landing, 1), alpha[j], theme.value, widest)
                     .named("ribbon" + asText(j)));
        before += alpha[j];
    }
}

Nodes Board::addWeights(TokenAxis& axis, double tallest) const {
    const Table all = table(Stage::Weights);
    const Nodes bars = axis.addRow(rowName(theme.weight, i18n("weight $α_j$")), [&](int j) {
        BarStyle style = barsFor(all, word, {.tallest = tallest});
        style.high = std::max(style.high, 0.4);
        return atLeast({0, 0.9 * tallest}, barOf(all, word, j, style)).named("weight" + asText(j));
    });
    if (isChanged()) {
        const Table before = page.table(original, siteOf(onlyHead, Stage::Weights));
        axis.addRow(rowName(theme.muted, i18n("it was")), [&](int j) {
            return numberOf(before, word, j, 2, {wordSize::note, theme.muted});
        });
    }
    return bars;
}

Nodes Board::addScoreBars(TokenAxis& axis, double tallest, bool draggable) const {
    const Table scores = table(Stage::Scores);
    // The range comes from the unchanged scores, so that it holds still during a drag.
    BarStyle range = barsFor(page.table(original, siteOf(onlyHead, Stage::Scores)), word,
                             {.decimals = scoreDecimals(), .tallest = tallest});
    range.high += draggable ? 1 : 0;
    return axis.addRow(rowName(theme.text, i18n("score $e_j$")), [&](int j) {
        const Real dragged = controls::draggedScore.at(word, j);
        BarStyle style = range;
        style.colour = draggable && dragged.in(page.scene()) ? theme.changed : theme.muted;
        const Node bar = barOf(scores, word, j, style);
        if (draggable)
            page.add(draggingOf(bar, style, dragged));
        return atLeast({0, 0.9 * tallest}, bar).named("score" + asText(j));
    });
}

void Board::addScoreNumbers(TokenAxis& axis, bool draggable) const {
    const Table scores = table(Stage::Scores);
    axis.addRow(rowName(theme.text, i18n("score $e_j$")), [&](int j) {
        const Real dragged = controls::draggedScore.at(word, j);
        const bool changed = !draggable || dragged.in(page.scene());
        const Node number = numberOf(scores, word, j, draggable ? scoreDecimals() : 0,
                                     {wordSize::number, changed ? theme.changed : theme.muted, changed});
        const auto drag = [dragged, score = scores.values(word, j)](Scene& scene, QPointF from, QPointF to) {
            dragged.set(inTenths(score + (from.y() - to.y()) / 20))(scene);
        };
        if (draggable)
            number.answers({.tip = i18n("Drag up or down to change this score"), .drag = drag});
        return number;
    });
}

Nodes Board::addUnknowns(TokenAxis& axis, const QColor& colour, const QString& name, double height) const {
    return axis.addRow(rowName(colour, name), [&](int) {
        const double padding = isLong() ? 7 : 20;
        return panelOf(atLeast({0, height - 2 * padding}, textOf("?", {wordSize::label, colour})),
                       {colour, padding, true});
    });
}

Cards Board::addCards(TokenAxis& axis, const QColor& colour, const Node& name,
                      const QHash<int, QColor>& lit) const {
    Cards cards{axis.addRow(name, [&](int j) {
        return blockOf(QString("$h_{%1}$").arg(j), lit.value(j, colour),
                       {.size = {52, 36}, .solid = lit.contains(j), .textSize = wordSize::number})
            .named("state" + asText(j))
            .onClick(controls::key.set(j));
    })};
    const Nodes words = axis.addRow({}, [&](int j) {
        return wordOf(source[j], {24, lit.value(j)})
            .named("source" + asText(j))
            .onClick(controls::key.set(j));
    });
    for (int j = 0; j < count(); ++j) {
        cards.whole.emplace_back([state = Anchor(cards.states[j]), words, j] {
            QRectF card = state.box() | words[j]->box();
            for (const Node& other : card.isNull() ? Nodes{} : words)
                card.setBottom(std::max(card.bottom(), other->box().bottom()));
            return card;
        });
        page.add(shade(cards.whole[j], lit.value(j, colour), 1).named("card" + asText(j)));
    }
    return cards;
}

void Board::addKeysAndQuery(TokenAxis& axis, double reach) const {
    const Cards keys = addCards(axis, theme.key, rowName(theme.key, i18n("key $h_j$")));
    axis.addSpace(reach, 3 * reach);
    const Node query =
        blockOf(i18n("query $q$"), theme.query, {.size = {0, 40}, .solid = true}).named("query");
    const QString soFar =
        word == 0 ? labelOf(trace->queries(Kind::Cross)[0]) : seq2seq::writtenBefore(*trace, word);
    axis.addCentred(
        rowOf({textOf(soFar + " …", {24, decoderColour(theme)}).named("so far"), stepArrow(), query},
              {.gap = 6, .centreOn = 2, .wraps = false}),
        rowName(decoderColour(theme), i18n("has written")));
    for (int j = 0; j < count(); ++j)
        page.add(arrow(query, keys.whole[j],
                       {.colour = theme.query,
                        .width = 1.6,
                        .head = reach > 40,
                        .from = Side::Top,
                        .to = Side::Bottom})
                     .named("ask" + asText(j)));
}

void Board::showWith(const TokenAxis& axis, Nodes working) const {
    constexpr double width = 340;
    if (isChanged())
        working.push_back(beforeAndAfter(theme, *original, *trace));
    const Node column = atMost({width, 2000}, columnOf(working, {.gap = 16}));
    page.show(rowOf({axis, panelOf(atLeast({width, 380}, column), {.padding = 12}).named("working")},
                    {.gap = 16, .align = Qt::AlignVCenter}));
}

} // namespace attnlab::lessons::attention
