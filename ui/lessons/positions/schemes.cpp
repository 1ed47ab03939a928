// The three schemes side by side.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

/// Where a position comes from, and the place in it that an arrow leaves.
struct Source {
    Node picture;
    Anchor outlet;
};

constexpr int bertRows = 512;

/// Three upright waves that go on without end, cut across at one position.
Source waveRows(const Theme& theme, int t) {
    const QColor colour = positionColour(theme);
    constexpr int length = schemeSize + 8, cornersPerStep = 6;
    const Node picture = planeOf(
        {0, -length, 9, length}, {{132, 190}, {132, 190}},
        [=](Plane& plane) {
            plane.line({{0, -1.0 * t}, {9, -1.0 * t}}, {.stroke = colour, .width = 2});
            for (const int pair : {0, 1, 2}) {
                const auto at = [&](double place) {
                    return QPointF(1.5 + 3 * pair + std::sin(angularSpeed(pair, smallWidth) * place), -place);
                };
                QList<QPointF> wave;
                for (int i = 0; i <= cornersPerStep * length; ++i)
                    wave << at(static_cast<double>(i) / cornersPerStep);
                plane.line(wave, {.stroke = plane.theme().tint(colour, 0.6), .width = 2.5});
                plane.dot(at(t), colour, 6);
            }
        },
        true);
    return {columnOf({picture, textOf(i18n("no last row"), {wordSize::note, colour, true})}, {.gap = 4}),
            Anchor(picture).at(1, static_cast<double>(t) / length)};
}

/// BERT's table as a few named rows, with row `t` marked.
Source namedRows(const Theme& theme, int t) {
    const QColor colour = positionColour(theme);
    const auto row = [&](int index) {
        return blockOf(i18n("row %1", index), colour,
                       {.size = {120, 34}, .solid = index == t, .textSize = wordSize::note});
    };
    const auto dots = [&] { return textOf("⋮", {wordSize::note, colour, true}); };
    const Node marked = row(t);
    return {columnOf({row(0).hidden(t == 0), dots().hidden(t < 2), marked, dots(), row(bertRows - 1),
                      textOf(i18n("BERT ends here"), {wordSize::note, failedColour(theme), true})},
                     {.gap = 6}),
            marked};
}

/// The first rows and columns of a model's own table, with row `t` marked.
Source learnedRows(Page& page, const ModelPtr& model, int t) {
    Table table = positionRows(page, model, schemeSize);
    table.values = table.values.leftCols(std::min(schemeSize, table.columns())).eval();
    const ColourScale scale = ColourScale::signedFor(table.values);
    page.setLegend(scale);
    const CellsNode map = heatmapOf(table, {.scale = scale,
                                            .columnLabels = false,
                                            .numbers = false,
                                            .colourBar = false,
                                            .dense = QSizeF(110, 170)});
    const Anchor marked = t < table.rows() ? map.row(t) : Anchor();
    if (t < table.rows())
        page.add(frameOnCells(marked, page.theme().text));
    page.addFootnote(i18n("the first %1 of its %2 rows, and %3 columns", table.rows(),
                          model->info().maxTokens, table.columns()));
    return {columnOf({map, textOf(i18n("only %1 rows", model->info().maxTokens), {wordSize::note, {}, true})},
                     {.gap = 4}),
            marked};
}

/// The way up from a token to a score, beside `source`, whose position comes in from `outlet`.
Node routeBeside(Page& page, const Node& source, const Anchor& outlet, bool rotary) {
    const QColor colour = positionColour(page.theme());
    const BlockStyle small{.size = {84, 38}, .textSize = wordSize::number};
    const Node token = blockOf(i18n("embedding"), {}, small), plus = ringOf("+", colour).hidden(rotary);
    const Node roles = blockOf(R"($\q{q}, \k{k}$)", {}, small),
               score = blockOf(R"($\q{q} · \k{k}$)", {}, small);
    const Node turn = blockOf(i18n("turn"), colour, small).hidden(!rotary);
    const Nodes stops = rotary ? Nodes{token, roles, turn, score} : Nodes{token, plus, roles, score};
    for (const int i : {0, 1, 2})
        page.add(arrow(stops[i], stops[i + 1]));
    page.add(arrow(outlet, rotary ? turn : plus,
                   {.colour = colour, .width = 3, .from = Side::Right, .to = Side::Left}));
    const Node layer = panelOf(columnOf({textOf(i18n("every layer"), {wordSize::note, page.theme().muted}),
                                         columnOf({score, turn, roles}, {.gap = 24})},
                                        {.gap = 4}),
                               {.colour = page.theme().muted, .padding = 10, .dashed = true});
    const Node once = textOf(i18n("once"), {wordSize::note, colour, true}).hidden(rotary);
    return rowOf({source.aligned(rotary ? Qt::AlignTop : Qt::AlignBottom),
                  columnOf({layer, rowOf({plus, once}, {.gap = 6, .centreOn = 0, .wraps = false}), token},
                           {.gap = 24})},
                 {.gap = 20, .align = Qt::AlignBottom, .wraps = false});
}

} // namespace

void schemes(Page& page) {
    const Theme& theme = page.theme();
    const int t = page.control(controls::position, {.high = schemeSize - 1});
    const int offset = page.control(controls::offset);
    const ModelPtr model = openCheckpoint(page);
    const bool lent = model && model->info().positions == PositionScheme::Learned;
    if (!lent)
        page.setHint(i18n("Open BERT or GPT-2 in Explore to see its learned rows here"));
    const auto added = [&](const QString& origin, const Source& source) {
        return routeBeside(page, columnOf({textOf(origin, {wordSize::note}), source.picture}, {.gap = 8}),
                           source.outlet, false);
    };
    const Node dial = dialOf({t, offset}, 160, 160, false);
    const Node dialSource = columnOf({space(40), dial}, {.gap = 0});
    const QStringList names{i18n("Sinusoidal"), i18n("Learned"), i18n("Rotary (RoPE)")};
    const QStringList users{i18n("the original Transformer"), "BERT", "Llama"};
    const Nodes routes{added(i18n("from a formula"), waveRows(theme, t)),
                       added(i18n("from training"), lent ? learnedRows(page, model, t) : namedRows(theme, t)),
                       routeBeside(page, dialSource, Anchor(dial).at(0.87, 0.5), true)};
    Nodes cards;
    for (const int i : {0, 1, 2})
        cards.push_back(
            panelOf(columnOf({textOf(names[i], {wordSize::token, positionColour(theme), true}),
                              textOf(users[i], {wordSize::note, theme.muted}), space(8), routes[i]},
                             {.gap = 2}),
                    {.padding = 12}));
    page.show(rowOf(cards, {.gap = 18, .align = Qt::AlignTop}));

    page.addFootnote(i18n("q and k: made by hand, of length 1, one pair of columns"));
    page.setCaption(
        i18n("The first two add row %1 of a table to the embedding, once; a learned table has a last row. "
             "RoPE adds nothing: it turns the query and the key in every layer.",
             t));
    page.setNotes(
        i18n("A learned table is the simplest: one more embedding, looked up by position. It fits its "
             "data well, but ends at its last row. The other two are formulas. Only with rotary "
             "positions does a score depend on the offset alone: once a position is added to a word, "
             "the query and key matrices mix the two."));
}

} // namespace attnlab::lessons::positions
