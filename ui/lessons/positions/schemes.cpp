// Sinusoidal, learned and rotary positions side by side.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"
#include "ui/library/models.h"

#include <QtMath>

namespace attnlab::lessons::positions {
namespace {

constexpr int schemeRows = 32;
constexpr int schemeColumns = 32;

struct LearnedRows {

    Table table;
    int length = 0;
};

/// The first rows of the position table of Explore's model, if it has one.
std::optional<LearnedRows> learnedRows(Page& page) {
    if (page.scene().model.isEmpty() || bundledModel(page.scene().model))
        return std::nullopt;
    try {
        const ModelPtr model = openModel(page.scene().model, page.stop());
        const ModelInfo& info = model->info();
        if (info.positions != PositionScheme::Learned)
            return std::nullopt;
        const Site site{info.encoderLayers > 0 ? Kind::Encoder : Kind::Decoder, Stage::Position};
        // The rows are the same whatever the tokens are.
        const Request filler{.sourceIds = std::vector<int>(std::min(schemeRows, info.maxTokens), 0)};
        return LearnedRows{page.table(page.run(model, filler), site), info.maxTokens};
    } catch (const Error&) {
        return std::nullopt; // Explore reports a model that won't open; the lesson goes on without it.
    }
}

/// The way from a token to attention, and where on it the position comes in.
void drawRoute(const Part& part, const QRectF& panel, bool rotary) {
    const Theme& theme = part.theme();
    const double y = panel.top() + 88;
    const QRectF token = rectAround({panel.left() + 42, y}, 48, 38);
    const QRectF projection = rectAround({panel.left() + (rotary ? 136 : 212), y}, 78, 38);
    const QRectF score = rectAround({panel.right() - 56, y}, 76, 38);
    const QPointF joint(panel.left() + (rotary ? 228 : 120), y);
    const QRectF circle = rectAround(joint, 34, 34);
    const QRectF stops[] = {token, rotary ? projection : circle, rotary ? circle : projection, score};
    for (const int i : {0, 1, 2})
        drawArrow(part.sub("route", i), {rightOf(stops[i], 2), leftOf(stops[i + 1], 2)});
    drawBlock(part.sub("token"), token, "$x$", theme.muted);
    drawBlock(part.sub("projection"), projection, R"($\q{q}, \k{k}$)", theme.muted);
    drawBlock(part.sub("score"), score, R"($\q{q} · \k{k}$)", theme.muted);
    drawOperator(part.sub("joint"), joint, rotary ? "R" : "+", theme.weight);
    drawArrow(part.sub("enter"), {joint + QPointF(0, 46), joint + QPointF(0, 20)},
              {.stroke = theme.weight, .width = 2.5});
}

void markRow(const Part& part, const QRectF& cells, int rows, int row) {
    if (row < rows)
        drawBox(part.sub("chosen"), grown(CellGrid{cells, {0, rows}, {0, 1}}.cell(row, 0), 2),
                {.stroke = part.theme().weight, .width = 2.5}, 3);
}

void drawPositionRows(const Part& part, const QRectF& cells, const Table& table, const ColourScale& scale,
                      int t) {
    drawCells(part, cells, table, {0, table.rows()}, {0, std::min(schemeColumns, table.columns())},
              {.scale = scale, .numbers = false, .gaps = false});
    markRow(part, cells, table.rows(), t);
    drawColourBar(part.sub("bar"), rectAround(bottomOf(cells, 20), 120, 9), scale);
}

void drawSchematicRows(const Part& part, const QRectF& cells, int t) {
    const CellGrid grid{cells, {0, schemeRows}, {0, 1}};
    for (const int row : grid.rows.indices())
        drawBox(part.sub("slot", row), grid.cell(row, 0).adjusted(0, 1, 0, -1),
                {.fill = part.theme().tint(part.theme().muted, 0.25)}, 2);
    markRow(part, cells, schemeRows, t);
    drawLabel(part.sub("schematic"), i18n("a schematic, with no numbers"), bottomOf(cells, 20),
              {textSize::smallest, part.theme().muted});
}

/// One pair of columns of a hand-made query and key, each turned by its position. Returns their score.
double drawRotation(const Part& part, const QRectF& area, int t, int offset) {
    const Theme& theme = part.theme();
    const double speed[] = {angularSpeed(1, smallWidth)};
    const Matrix plain = (Matrix(2, 2) << 0.6F, 0.8F, 0.8F, 0.6F).finished();
    const Matrix turned[] = {rotate(plain.row(0), speed, t + offset), rotate(plain.row(1), speed, t)};
    const Clock clock{area.center() + QPointF(0, 2), area.height() / 2 - 34};
    const auto angleOf = [](const Matrix& vector) { return std::atan2(vector(0, 1), vector(0, 0)); };
    clock.drawFace(part);
    clock.drawWedge(part, angleOf(turned[1]), angleOf(turned[0]) - angleOf(turned[1]) + 2 * M_PI,
                    theme.weight);
    for (const int i : {0, 1}) {
        const QColor colour = i == 0 ? theme.query : theme.key;
        drawArrow(part.sub("plain", i), {clock.centre, clock.tip(angleOf(plain.row(i)))},
                  {.stroke = theme.tint(colour, 0.45), .dashed = true});
        drawArrow(part.sub("turned", i), {clock.centre, clock.tip(angleOf(turned[i]))},
                  {.stroke = colour, .width = 4});
        drawFormula(part.sub("name", i), QString(i == 0 ? "q_{%1}" : "k_{%1}").arg(i == 0 ? t + offset : t),
                    clock.tip(angleOf(turned[i]), 1.24), {24, colour});
    }
    const double score = turned[0].row(0).dot(turned[1].row(0));
    drawFormula(part.sub("product"), R"(\q{q} · \k{k} = )" + formatNumber(score, 3), bottomOf(area, 22),
                {26});
    return score;
}

} // namespace

void schemes(Page& page) {
    const Theme& theme = page.theme();
    const int t = choosePosition(page, schemeRows - 1);
    const int offset = chooseOffset(page);
    const std::optional<LearnedRows> learned = learnedRows(page);
    const QList<QRectF> panels = splitColumns(page.stage().adjusted(0, 4, 0, -4), {1, 1, 1}, 20);
    const QStringList names{i18n("Sinusoidal"), i18n("Learned"), i18n("Rotary")};
    const QStringList traits{i18n("computed, then added once"), i18n("looked up, then added once"),
                             i18n("turns q and k in every layer")};
    const QStringList users{i18n("the original Transformer"), "BERT, GPT-2", "Llama, Qwen"};
    QList<QRectF> bodies;
    for (const int i : {0, 1, 2}) {
        const Part part = page.part("scheme", i);
        drawPanel(part, panels[i]);
        drawLabel(part.sub("name"), names[i], topOf(panels[i], -32), {26, {}, true});
        drawRoute(part, panels[i], i == 2);
        drawLabel(part.sub("trait"), traits[i], bottomOf(panels[i], -58), {textSize::label});
        drawLabel(part.sub("users"), users[i], bottomOf(panels[i], -28), {textSize::label, theme.muted});
        bodies << panels[i].adjusted(28, 140, -28, -124);
    }
    drawPositionRows(page.part("table"), bodies[0], numbered(sinusoidalPositions(schemeRows, schemeColumns)),
                     ColourScale::signedUpTo(1), t);
    if (learned)
        drawPositionRows(page.part("learned"), bodies[1], learned->table,
                         ColourScale::signedFor(learned->table.values), t);
    else
        drawSchematicRows(page.part("learned"), bodies[1], t);
    const double score = drawRotation(page.part("rotation"), bodies[2], t, offset);

    page.addFootnote(learned ? i18n("the first %1 of its %2 rows, and %3 columns", learned->table.rows(),
                                    learned->length, std::min(schemeColumns, learned->table.columns()))
                             : i18n("Open BERT or GPT-2 in Explore to see its learned rows here"));
    page.addFootnote(i18n("q and k: made by hand, one pair of columns"));
    page.setCaption(
        i18n("The first two add row %1 of a table to the token. Rotary positions add nothing: they turn the "
             "query and the key, so at offset %2 the score is %3 wherever the two stand.",
             t, offset, formatNumber(score, 3)));
    page.setNotes(
        i18n("A learned table is the simplest: one more embedding, looked up by position. It fits its data "
             "well, but ends at its last row. Rotary positions take the clocks of this lesson and use them "
             "where they matter: each pair of columns of a query and a key is turned by its position’s "
             "angle, so their dot product depends on the offset and not on the positions themselves. The "
             "dashed arrows are the two vectors before turning. Most recent language models work this way."));
}

} // namespace attnlab::lessons::positions
