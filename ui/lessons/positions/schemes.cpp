// The three schemes side by side, and the recap.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/recap.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

#include <random>

namespace attnlab::lessons::positions {
namespace {

/// A table's first columns, with row `t` marked.
CellsNode markedRows(Page& page, Table table, const ColourScale& scale, int t) {
    table.values = table.values.leftCols(std::min(schemeSize, table.columns())).eval();
    CellsNode map = heatmapOf(table, {.scale = scale,
                                      .columnLabels = false,
                                      .numbers = false,
                                      .colourBar = table.origin.has_value(),
                                      .dense = QSizeF(110, 170)});
    if (t < table.rows())
        page.add(frameOnCells(map.row(t), page.theme().text));
    return map;
}

/// Stands for a learned table, where no model lends its numbers: each column wanders at random.
Table madeUpRows() {
    std::minstd_rand random(1);
    PreciseMatrix rows(schemeSize, schemeSize);
    for (int column = 0; column < schemeSize; ++column) {
        double value = 0;
        for (int row = 0; row < schemeSize; ++row) {
            value = 0.75 * value + static_cast<double>(random() % 1000) / 1000 - 0.5;
            rows(row, column) = std::clamp(value, -1.0, 1.0);
        }
    }
    return numbered(rows);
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
                 {.gap = 12, .align = Qt::AlignBottom, .wraps = false});
}

} // namespace

void schemes(Page& page) {
    const Theme& theme = page.theme();
    const int t = page.control(controls::position, {.high = schemeSize - 1});
    const int offset = page.control(controls::offset);
    Table rows = madeUpRows();
    ColourScale scale = ColourScale::signedUpTo(1);
    QString end = i18n("BERT: 512 rows");
    if (const ModelPtr model = openCheckpoint(page);
        model && model->info().positions == PositionScheme::Learned) {
        rows = positionRows(page, model, schemeSize);
        scale = ColourScale::signedFor(rows.values);
        end = i18n("only %1 rows", model->info().maxTokens);
        page.addFootnote(i18n("the first %1 of its %2 rows, and %3 columns", rows.rows(),
                              model->info().maxTokens, std::min(schemeSize, rows.columns())));
    } else {
        page.addFootnote(i18n("random colours stand for the learned table"));
        page.setLegend(scale);
        page.setHint(i18n("Open BERT or GPT-2 in Explore to see its learned rows here"));
    }
    const auto added = [&](const Table& table, const ColourScale& colours, const QString& origin,
                           const QString& last) {
        const CellsNode map = markedRows(page, table, colours, t);
        const Node source =
            columnOf({textOf(origin, {wordSize::note}), space(8), map, textOf("⋮", {16, theme.muted}),
                      textOf(last, {wordSize::note, {}, true})},
                     {.gap = 0});
        return routeBeside(page, source, t < table.rows() ? map.row(t) : Anchor(), false);
    };
    const Node dial = dialOf({t, offset}, 170, 190, false);
    const Node dialSource =
        columnOf({space(30), dial, textOf(i18n("k at position %1", t), {wordSize::note, theme.key}),
                  textOf(i18n("q at position %1", t + offset), {wordSize::note, theme.query})},
                 {.gap = 0});
    const QStringList names{i18n("Sinusoidal"), i18n("Learned"), i18n("Rotary (RoPE)")};
    const QStringList users{i18n("the original Transformer"), "BERT, GPT-2", "Llama, Qwen"};
    const Nodes routes{added(sinusoidTable(schemeSize, 4 * schemeSize), ColourScale::signedUpTo(1),
                             i18n("from a formula"), i18n("no last row")),
                       added(rows, scale, i18n("from training"), end),
                       routeBeside(page, dialSource, Anchor(dial).at(0.87, 0.5), true)};
    Nodes cards;
    for (const int i : {0, 1, 2})
        cards.push_back(columnOf({textOf(names[i], {wordSize::token, positionColour(theme), true}),
                                  textOf(users[i], {wordSize::note, theme.muted}), space(8), routes[i]},
                                 {.gap = 2}));
    page.show(rowOf(cards, {.gap = 50, .align = Qt::AlignTop}));

    page.addFootnote(i18n("q and k: made by hand, one pair of columns"));
    page.setCaption(
        i18n("The first two add row %1 of a table to the token, once; a learned table has a last row. "
             "RoPE comes in later, and turns the query and the key in every layer.",
             t));
    page.setNotes(
        i18n("A learned table is the simplest: one more embedding, looked up by position. It fits its "
             "data well, but ends at its last row. The other two are formulas. Only with rotary "
             "positions does a score depend on the offset alone: once a position is added to a word, "
             "the query and key matrices mix the two."));
}

void recap(Page& page) {
    const Theme& theme = page.theme();
    const QStringList words = page.pack().exampleRow("positions/problem", 3);
    const auto sentence = [&](std::initializer_list<int> order) {
        const QColor colours[] = {accent(theme, 0), theme.muted, accent(theme, 3)};
        Nodes chips;
        for (const int j : order)
            chips.push_back(chipOf(words[j], {.colour = colours[j], .size = wordSize::number}));
        return rowOf(chips, {.gap = 4, .wraps = false});
    };
    const BlockStyle block{.size = {170, 38}, .textSize = wordSize::number};
    const QStringList paces{i18n("fast"), i18n("slower"), i18n("slowest")};
    std::vector<Nodes> clocks, dials;
    for (int pair = 0; pair < paces.size(); ++pair)
        clocks.push_back({clockOf(80, 80,
                                  [angle = 4 * angularSpeed(pair, smallWidth)](Plane& plane) {
                                      addWedge(plane, 0, angle, positionColour(plane.theme()));
                                      addHand(plane, angle, positionColour(plane.theme()));
                                  }),
                          textOf(paces[pair], {wordSize::note}).aligned(Qt::AlignLeft)});
    for (const Shift shift : {Shift{2, 3}, Shift{23, 3}})
        dials.push_back({dialOf(shift, 126, 126, false),
                         columnOf({textOf(i18n("k at %1", shift.from), {wordSize::note, theme.key}),
                                   textOf(i18n("q at %1", shift.to()), {wordSize::note, theme.query})},
                                  {.gap = 0})});
    page.show(recapOf(theme, {{i18n("Word order"),
                               columnOf({sentence({0, 1, 2}), signOf("="), sentence({2, 1, 0})}, {.gap = 8}),
                               i18n("Attention alone can’t tell two orders apart.")},
                              {i18n("Add a position"),
                               columnOf({blockOf(i18n("embedding"), encoderColour(theme), block), signOf("+"),
                                         blockOf(i18n("position vector"), positionColour(theme), block),
                                         signOf("="), blockOf(i18n("encoder input"), {}, block)},
                                        {.gap = 8}),
                               i18n("So add a vector for each place.")},
                              {i18n("Sinusoids"), gridOf(clocks, {.columnGap = 10, .rowGap = 2}),
                               i18n("Fast and slow clocks name every position.")},
                              {"RoPE", gridOf(dials, {.columnGap = 6, .rowGap = 0}),
                               i18n("Or turn q and k: only the offset counts.")}}));
    page.addFootnote(i18n("a fixed example"));
    page.setCaption(i18n("Adding a position’s vector, or turning q and k, lets attention see word order. "
                         "Still missing: a part that works on what attention has gathered."));
    page.setNotes(
        i18n("The input to the first layer is now complete: a scaled embedding plus a position. The next "
             "lesson puts attention into a block, with a feed-forward network that works on each token."));
}

} // namespace attnlab::lessons::positions
