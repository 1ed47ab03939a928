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

double barLength(const QRectF& box, const Metrics& metrics) {
    return box.height() - 1.35 * metrics.text(wordSize::number);
}

/// Makes a bar of this range follow the pointer.
Link draggingOf(const Anchor& bar, const BarStyle& style, const Real& score) {
    return {[=](const Part& part, const Metrics& metrics) {
                const QRectF box = bar.box();
                const double length = barLength(box, metrics);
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

/// The line that a row of bars stands on, or hangs from.
Link zeroLineOf(const Nodes& bars, const BarStyle& style) {
    return {[=](const Part& part, const Metrics& metrics) {
                QRectF row;
                for (const Node& bar : bars)
                    row |= bar->box();
                const double zero =
                    row.bottom() + style.low * barLength(row, metrics) / (style.high - style.low);
                QPainterPath line({row.left() - 4, zero});
                line.lineTo(row.right() + 4, zero);
                part.add(PathMark{line, {.stroke = part.theme().text, .width = 1}});
            },
            false};
}

} // namespace

Node stateBlock(int index, const QColor& colour, bool solid) {
    return blockOf(QString("$h_{%1}$").arg(index), colour,
                   {.size = {52, 36}, .solid = solid, .textSize = wordSize::number});
}

Node dotOf(const Theme& theme) {
    return blockOf({}, theme.text, {.size = {6, 6}, .solid = true});
}

Node signedCellsOf(const Table& table, int row, double largest, bool quiet) {
    // Half of the scale's depth, so that the numbers stay easy to read.
    return vectorOf(
        table, row,
        {.scale = ColourScale::signedUpTo(2 * largest), .decimals = 2, .quiet = quiet, .most = numbersShown});
}

double asPrinted(double value, int decimals) {
    return parseNumber(formatNumber(value, decimals));
}

Board::Board(Page& page)
    : page(page), theme(page.theme()), original(page.run(Architecture::Attention)), trace(original),
      source(original->keys(Kind::Cross)), states(page.table(original, encoderStates)),
      key(page.index(controls::key, count(), count() - 1)) {}

void Board::chooseOutputWord() {
    const std::vector<Token>& written = original->written();
    word = page.control(
        controls::outputWord,
        {.high = written.size() - 1, .initial = lastWordOf(written), .resettable = false, .counted = true});
    key = page.index(controls::key, count(), largestAt(weights()));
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

std::array<int, 2> Board::mostRead() const {
    const std::vector<int> order = ranked(weights());
    return {std::min(order[0], order[1]), std::max(order[0], order[1])};
}

void Board::exportRow(Stage stage) const {
    const Table all = table(stage);
    page.setNumbers({all.values.row(word), {labelOf(trace->written()[word])}, all.columnLabels});
}

Node Board::rowName(const QColor& colour, const QString& name) const {
    return atLeast({104, 0}, labelIn(colour, name).aligned(Qt::AlignRight));
}

QString Board::glossOf(int token) const {
    for (const QStringList& row : page.pack().lessonExamples.value("attention/glosses"))
        if (row.size() > 1 && row[0] == labelOf(trace->written()[token]))
            return row[1];
    return {};
}

Node Board::writtenWords(const Node& next) const {
    constexpr int mostGlossed = 4;
    const TextStyle style{24, decoderColour(theme)};
    Nodes words;
    for (int t = 0; t < std::min(word, mostGlossed) && !glossOf(t).isEmpty(); ++t)
        words.push_back(
            columnOf({wordOf(trace->written()[t], style), textOf(glossOf(t), {wordSize::note, theme.muted})},
                     {.gap = 0, .centreOn = 0}));
    if (word == 0)
        words = {textOf(labelOf(trace->queries(Kind::Cross)[0]), style)};
    else if (std::ssize(words) < word)
        words = {textOf(seq2seq::writtenBefore(*trace, word), style)};
    words.push_back(next);
    return rowOf(words, {.gap = 9, .wraps = false});
}

Node Board::writtenSoFar(const Node& next) const {
    return columnOf(
        {textOf(i18n("the decoder has written"), {wordSize::note, theme.muted}), writtenWords(next)},
        {.gap = 2, .centreOn = 1});
}

Node Board::unknownWord() const {
    return chipOf(QString("?"), {.colour = decoderColour(theme), .dashed = true, .size = wordSize::label});
}

Node Board::contextBlock() const {
    return blockOf(i18n("context $c$"), theme.value, {.size = {170, 46}, .solid = true});
}

void Board::addBlend(const Nodes& from, const Node& context) const {
    // The ribbons arrive side by side, and even the thinnest must show on a projector.
    constexpr double widest = 70;
    const Vector widths = weights().array() + 0.025F;
    double before = -widths.sum() / 2;
    for (int j = 0; j < count(); ++j) {
        const double landing = 0.5 + 0.44 * (before + widths[j] / 2);
        page.add(ribbon(from[j], Anchor(context).at(landing, 1), widths[j], theme.value, widest));
        before += widths[j];
    }
}

Nodes Board::addWeightNumbers(TokenAxis& axis, const Node& name) const {
    const Table all = table(Stage::Weights);
    return axis.addRow(name, [&](int j) {
        const bool large = all.values(word, j) >= 0.99 / count();
        return numberOf(all, word, j, 2, {wordSize::number, large ? theme.weight : theme.muted, large});
    });
}

Nodes Board::addWeightBars(TokenAxis& axis, const Node& name, double tallest) const {
    const Table all = table(Stage::Weights);
    return axis.addRow(name, [&](int j) {
        return barOf(all, word, j, barsFor(all, word, {.tallest = tallest})).named("weight" + asText(j));
    });
}

void Board::addFormerWeights(TokenAxis& axis) const {
    if (!isChanged())
        return;
    const Table before = page.table(original, siteOf(onlyHead, Stage::Weights));
    axis.addRow(rowName(theme.muted, i18n("it was")), [&](int j) {
        return numberOf(before, word, j, 2, {wordSize::note, theme.muted});
    });
}

Nodes Board::addScoreBars(TokenAxis& axis, const Node& name, const BarStyle& look, bool draggable) const {
    const Table scores = table(Stage::Scores);
    // The range comes from the unchanged scores, so that it holds still during a drag.
    BarStyle range = barsFor(page.table(original, siteOf(onlyHead, Stage::Scores)), word, look);
    range.high += draggable ? 1 : 0;
    const Nodes bars = axis.addRow(name, [&](int j) {
        const Real dragged = controls::draggedScore.at(word, j);
        BarStyle style = range;
        const bool changed = draggable && dragged.in(page.scene());
        style.colour = changed ? theme.changed : scores.values(word, j) < 0 ? theme.negative : theme.positive;
        style.quiet = j != key && !changed;
        const Node bar = barOf(scores, word, j, style);
        if (draggable)
            page.add(draggingOf(bar, style, dragged));
        return bar.named("score" + asText(j));
    });
    page.add(zeroLineOf(bars, range));
    return bars;
}

Nodes Board::addWords(TokenAxis& axis, const QHash<int, QColor>& lit) const {
    return axis.addRow({}, [&](int j) {
        return wordOf(source[j], {24, lit.value(j)})
            .named("source" + asText(j))
            .onClick(controls::key.set(j));
    });
}

Cards Board::addCards(TokenAxis& axis, const QColor& colour, const Node& name,
                      const QHash<int, QColor>& lit) const {
    Cards cards{axis.addRow(name, [&](int j) {
        return stateBlock(j, lit.value(j, colour), lit.contains(j))
            .named("state" + asText(j))
            .onClick(controls::key.set(j));
    })};
    const Nodes words = addWords(axis, lit);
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

void Board::showWith(const TokenAxis& axis, Nodes working) const {
    constexpr double width = 340;
    working.insert(working.begin(), writtenSoFar(unknownWord()).named("so far"));
    if (isChanged())
        working.push_back(beforeAndAfter(theme, *original, *trace));
    const Node column = atMost({width, 2000}, columnOf(working, {.gap = 12}));
    page.show(rowOf({axis, panelOf(atLeast({width, 380}, column), {.padding = 12}).named("working")},
                    {.gap = 16, .align = Qt::AlignVCenter}));
}

} // namespace attnlab::lessons::attention
