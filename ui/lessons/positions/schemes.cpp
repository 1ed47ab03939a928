// Rotary positions, the three schemes side by side, and the recap.

#include "core/formats/attend_file.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/recap.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

#include <QtMath>

namespace attnlab::lessons::positions {
namespace {

// One pair of columns of a hand-made query and key: unit vectors, given by their angles on the dial.
constexpr int degreesPerPosition = 10;
constexpr int unturnedQuery = 30;

constexpr int schemeSize = 32;

/// The key stands at the earlier position of a shift, and the query at the later.
struct Turned {
    explicit Turned(Shift shift)
        : key(qDegreesToRadians(degreesPerPosition * shift.from)),
          query(qDegreesToRadians(unturnedQuery + degreesPerPosition * shift.to())) {}

    double key;
    double query;
};

/// `explained` adds the way that each arrow has come, and the angle between them.
Node dialOf(Shift shift, double least, double most, bool explained) {
    const Turned now(shift), before({});
    return planeOf({-1.36, -1.36, 2.72, 2.72}, {{least, least}, {most, most}}, [=](Plane& plane) {
        const Theme& theme = plane.theme();
        addFace(plane);
        addWedge(plane, now.key, now.query - now.key, positionColour(theme));
        const auto addArrow = [&](const char* name, double from, double to, double track,
                                  const QColor& colour) {
            constexpr int corners = 60;
            if (explained && to > from) {
                QList<QPointF> way;
                for (int i = 0; i <= corners; ++i)
                    way << tipAt(std::lerp(from, to, static_cast<double>(i) / corners), track);
                plane.line(way, {.stroke = theme.tint(colour, 0.6), .width = 2.5});
                plane.dot(way.first(), theme.tint(colour, 0.6), 3);
            }
            plane.arrow({}, tipAt(to), {.stroke = colour, .width = 4.5});
            plane.label(formulaOf(name, {26, colour}), tipAt(to, explained ? 1.26 : 1.22), {});
        };
        addArrow("k", before.key, now.key, 1.06, theme.key);
        addArrow("q", before.query, now.query, 1.12, theme.query);
        if (explained)
            plane.label(degreesText(now.query - now.key), tipAt((now.key + now.query) / 2, 0.7),
                        {wordSize::label, positionColour(theme), true}, {});
    });
}

Node smallMap(const Table& table, const ColourScale& scale) {
    return heatmapOf(table, {.scale = scale,
                             .rowLabels = false,
                             .columnLabels = false,
                             .numbers = false,
                             .colourBar = false,
                             .dense = QSizeF(150, 125)});
}

/// A table's first columns, with row `t` marked.
Node markedRows(Page& page, Table table, const ColourScale& scale, int t) {
    table.values = table.values.leftCols(std::min(schemeSize, table.columns())).eval();
    const CellsNode map = heatmapOf(
        table, {.scale = scale, .columnLabels = false, .numbers = false, .dense = QSizeF(160, 190)});
    if (t < table.rows())
        page.add(frameOnCells(map.row(t), page.theme().text));
    return map;
}

/// A learned table, where no model lends its numbers.
Node schematicRows(const Theme& theme, int t) {
    const auto row = [](const QString& name, const QColor& colour, bool dashed = false) {
        return blockOf(name, colour, {.size = {190, 0}, .dashed = dashed, .textSize = wordSize::note});
    };
    const auto dots = [&] { return textOf("…", {16, theme.muted}); };
    return columnOf({t > 0 ? row(i18n("row %1", 0), {}) : Node(), t > 1 ? dots() : Node(),
                     row(i18n("row %1", t), positionColour(theme)), dots(), row(i18n("the last row"), {}),
                     row(i18n("nothing beyond"), failedColour(theme), true)},
                    {.gap = 3});
}

/// The way from a token to a score, above where the position comes from.
Node routeOver(Page& page, const Node& source, bool rotary) {
    const Theme& theme = page.theme();
    const BlockStyle small{.size = {0, 38}, .textSize = wordSize::number};
    const Node joint =
        rotary ? blockOf(i18n("turn"), positionColour(theme), small) : ringOf("+", positionColour(theme));
    const Node roles = blockOf(R"($\q{q}, \k{k}$)", {}, small);
    const Nodes stops{blockOf("$x$", {}, small), rotary ? roles : joint, rotary ? joint : roles,
                      blockOf(R"($\q{q} · \k{k}$)", {}, small)};
    for (const int i : {0, 1, 2})
        page.add(inFront(arrow(stops[i], stops[i + 1])));
    page.add(inFront(arrow(source, joint, {.colour = positionColour(theme), .width = 2.5})));
    return columnOf({rowOf(stops, {.gap = 20, .wraps = false}), source}, {.gap = 28});
}

} // namespace

void rope(Page& page) {
    const Theme& theme = page.theme();
    const int offset = page.control(controls::offset);
    const Shift shifts[] = {
        {0, 0}, {2, offset}, {page.control(controls::position, {.high = schemeSize - 1}), offset}};
    AttendInput turned{.Q = PreciseMatrix(3, 2), .K = PreciseMatrix(3, 2), .scaled = false};
    for (int i = 0; i < 3; ++i) {
        const Turned angles(shifts[i]);
        turned.Q.row(i) << tipAt(angles.query).x(), tipAt(angles.query).y();
        turned.K.row(i) << tipAt(angles.key).x(), tipAt(angles.key).y();
        turned.tokens.push_back(std::to_string(i));
    }
    turned.V = turned.K;
    const TracePtr trace = traceOf(turned);
    const Table products = page.table(trace, {Kind::Encoder, Stage::Products});

    Nodes cards;
    for (int i = 0; i < 3; ++i) {
        const auto turn = [&](const char* text, int t, const QColor& colour) {
            return mathOf(i18n(text, t, t * degreesPerPosition), {wordSize::number, colour});
        };
        const Node heading =
            i == 0 ? columnOf({textOf(i18n("before turning"), {wordSize::number, {}, true}),
                               textOf(i18n("speed: %1° a position", degreesPerPosition),
                                      {wordSize::number, theme.muted})},
                              {.gap = 0})
                   : columnOf({turn(I18N_NOOP("$k$ at position %1: turn %2°"), shifts[i].from, theme.key),
                               turn(I18N_NOOP("$q$ at position %1: turn %2°"), shifts[i].to(), theme.query)},
                              {.gap = 0});
        const Node score =
            rowOf({formulaOf(QString(R"(\q{q} · \k{k} = \text{cos}\,%1° =)")
                                 .arg(unturnedQuery + degreesPerPosition * shifts[i].offset),
                             {24}),
                   numberOf(products, i, i, 2, {26, i == 0 ? theme.muted : positionColour(theme), true})},
                  {.gap = 8, .wraps = false});
        cards.push_back(columnOf({heading, dialOf(shifts[i], 260, 260, true), score}, {.gap = 4}));
    }
    const Node sum = textOf(i18n("both %1 apart: %2° + %1 × %3° = %4°", offset, unturnedQuery,
                                 degreesPerPosition, unturnedQuery + degreesPerPosition * offset),
                            {wordSize::label, positionColour(theme), true});
    const Node both = columnOf({sum, rowOf({cards[1], cards[2]}, {.gap = 36})}, {.gap = 8, .centreOn = 1});
    page.show(rowOf({cards[0], stepArrow(), panelOf(both, {.colour = positionColour(theme), .padding = 12})},
                    {.gap = 12}));

    page.setNumbers(products);
    page.addFootnote(i18n("q and k: made by hand, one pair of columns"));
    page.addFootnote(i18n("both have length 1, so q · k is the cosine of their angle"));
    page.setCaption(
        i18n("Rotary position embedding adds nothing: it turns q and k by their positions. Move both "
             "tokens along and the wedge stays, so the score is %1 either way.",
             formatNumber(products.values(1, 1), 2)));
    page.setNotes(
        i18n("Most recent language models take this lesson’s clocks to where they matter: the score. In "
             "every layer, each pair of columns of a query and a key is turned by its position times "
             "that pair’s speed. The angle between them is then the angle that they had before, plus "
             "the offset times the speed. So the words still count, and of their positions only the "
             "offset. Values are not turned."));
}

void schemes(Page& page) {
    const Theme& theme = page.theme();
    const int t = page.control(controls::position, {.high = schemeSize - 1});
    const int offset = page.control(controls::offset);
    Node learned = schematicRows(theme, t);
    if (const ModelPtr model = openCheckpoint(page);
        model && model->info().positions == PositionScheme::Learned) {
        const Table rows = positionRows(page, model, schemeSize);
        learned = markedRows(page, rows, ColourScale::signedFor(rows.values), t);
        page.addFootnote(i18n("the first %1 of its %2 rows, and %3 columns", rows.rows(),
                              model->info().maxTokens, std::min(schemeSize, rows.columns())));
    } else {
        page.addFootnote(i18n("the learned table is a schematic"));
        page.setHint(i18n("Open BERT or GPT-2 in Explore to see its learned rows here"));
    }
    const QStringList names{i18n("Sinusoidal"), i18n("Learned"), i18n("Rotary (RoPE)")};
    const QStringList users{i18n("the original Transformer"), "BERT, GPT-2", "Llama, Qwen"};
    const Nodes sources{markedRows(page, numbered(sinusoidalPositions(schemeSize, schemeSize)),
                                   ColourScale::signedUpTo(1), t),
                        learned,
                        titled({}, dialOf({t, offset}, 170, 240, false), {},
                               i18n("k at position %1, q at %2", t, t + offset))};
    Nodes cards;
    for (const int i : {0, 1, 2})
        cards.push_back(columnOf({textOf(names[i], {wordSize::token, positionColour(theme), true}),
                                  textOf(users[i], {wordSize::note, theme.muted}), space(8),
                                  routeOver(page, sources[i], i == 2)},
                                 {.gap = 2}));
    page.show(rowOf(cards, {.gap = 56, .align = Qt::AlignTop}));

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
    const QStringList words =
        page.scene().pair == "zh-en" ? QStringList{"我", "爱", "你"} : QStringList{"tom", "loves", "mary"};
    const auto sentence = [&](std::initializer_list<int> order) {
        const QColor colours[] = {accent(theme, 0), theme.muted, accent(theme, 2)};
        Nodes chips;
        for (const int j : order)
            chips.push_back(chipOf(words[j], {.colour = colours[j], .size = wordSize::number}));
        return rowOf(chips, {.gap = 4, .wraps = false});
    };
    const BlockStyle block{.size = {170, 38}, .textSize = wordSize::number};
    page.show(recapOf(
        theme,
        {{i18n("Word order"), columnOf({sentence({0, 1, 2}), signOf("="), sentence({2, 1, 0})}, {.gap = 8}),
          i18n("Attention alone can’t tell two orders apart.")},
         {i18n("Positional encoding"),
          columnOf({blockOf(i18n("embedding"), encoderColour(theme), block), signOf("+"),
                    blockOf(i18n("position"), positionColour(theme), block)},
                   {.gap = 8}),
          i18n("So each token gets its place’s vector added.")},
         {i18n("Sinusoids"),
          smallMap(numbered(sinusoidalPositions(smallLength, 64)), ColourScale::signedUpTo(1)),
          i18n("Fast and slow clocks name every position.")},
         {"RoPE", dialOf({2, 3}, 150, 200, false), i18n("Or turn q and k, and only the offset counts.")}}));
    page.addFootnote(i18n("a fixed example"));
    page.setCaption(
        i18n("Each token now knows what it is and where it stands. But attention only mixes vectors "
             "that are already there. Something must still compute: that is the encoder block’s job."));
    page.setNotes(
        i18n("The input to the first layer is now complete: a scaled embedding plus a position. The next "
             "lesson puts attention into a block, with a feed-forward network that works on each token."));
}

} // namespace attnlab::lessons::positions
