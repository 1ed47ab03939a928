#include "ui/inspector/operands.h"

#include "ui/inspector/names.h"
#include "ui/inspector/trail.h"
#include "ui/slides/drawing.h"

namespace attnlab {
namespace {

constexpr double narrowestClickable = 3;

class OperandPainter {
public:
    OperandPainter(const Trace& trace, const Sheet& sheet, const std::vector<Cell>& trail)
        : trace_(trace), sheet_(sheet), trail_(std::make_shared<std::vector<Cell>>(trail)) {}

    void drawStripRow(const Part& part, QRectF row, std::size_t index) const {
        const Operand& operand = sheet_.strips[index];
        const auto count = static_cast<int>(operand.values.size());
        const Table table{Eigen::Map<const Matrix>(operand.values.data(), 1, count)};
        const bool shares = !operand.cells.empty() && operand.cells[0].site.stage == Stage::Weights;
        const ColourScale scale = shares ? ColourScale{} : ColourScale::signedFor(table.values);
        const QColor colour = colourOf(operand, part.theme());

        const QRectF name = takeLeft(row, row.width() > 480 ? 140 : 110);
        const QString label = nameOf(operand);
        drawLabel(part, label, rightOf(name, -10), fitted({label}, {18, colour}, name.width() - 10),
                  Qt::AlignRight, name.width() - 10);
        part.add(hotspotFor(name, operand, tellingEntry(sheet_, index)));
        drawColourBar(part.sub("bar"), rectAround(takeRight(row, 138).center() + QPointF(8, 0), 22, 8),
                      scale);
        drawStrip(part, row, table, 0, {colour, scale, 0, count <= 12});
        addEntries(part, row, operand);
        if (operand.focus >= 0) {
            const QRectF cell = CellGrid{row, {0, 1}, {0, count}}.cell(0, operand.focus);
            drawBox(part.sub("focus"),
                    rectAround(cell.center(), std::max(cell.width(), 5.0), cell.height() + 2),
                    {.stroke = part.theme().text, .width = 2}, 2);
        }
    }

    void drawNumber(const Part& part, const QRectF& place, const Operand& operand) const {
        const Theme& theme = part.theme();
        const bool followed = !operand.cells.empty();
        const QString value = asText(operand.symbol) + " = " + formatOperand(operand.values[0]);
        const QString source = followed ? stageTitle(operand.cells[0].site.stage) : i18n("learned");
        const TextStyle style{textSize::smallest, followed ? theme.weight : theme.text};
        drawBox(part, place,
                followed ? Ink{theme.tint(theme.weight, 0.07), theme.weight, 1.2}
                         : Ink{theme.background, theme.rule},
                6);
        const QRectF text = drawLabel(part, value, leftOf(place, -10), style, Qt::AlignLeft);
        if (const double room = place.right() - text.right() - 18; room > 30)
            drawLabel(part, source, rightOf(place, -8), {style.size, theme.muted}, Qt::AlignRight, room);
        part.add(hotspotFor(place, operand, 0));
    }

private:
    static QColor colourOf(const Operand& operand, const Theme& theme) {
        if (operand.cells.empty())
            return theme.muted;
        const Stage stage = operand.cells[0].site.stage;
        return stage == Stage::Query   ? theme.query
               : stage == Stage::Key   ? theme.key
               : stage == Stage::Value ? theme.value
                                       : theme.weight;
    }

    /// "q(eat)" for a token's row; "w · learned".
    QString nameOf(const Operand& operand) const {
        QString symbol = asText(operand.symbol);
        if (operand.origin == Operand::Origin::Parameter)
            return symbol + " · " + i18n("learned");
        if (operand.cells.empty() || symbol.size() > 1 ||
            operand.cells.front().row != operand.cells.back().row)
            return symbol;
        const Cell cell = operand.cells.front();
        return symbol + '(' +
               elided(labelOf(trace_.rowTokens(cell.site)[cell.row]), {textSize::smallest}, 76) + ')';
    }

    Hotspot hotspotFor(const QRectF& area, const Operand& operand, int entry) const {
        const QString value = " = " + formatOperand(operand.values[entry]);
        if (operand.cells.empty()) {
            const QString place =
                operand.parameter.empty()
                    ? QString("(%1)[%2]").arg(asText(operand.symbol), asText(entry))
                    : QString("%1[%2, %3]")
                          .arg(asText(operand.parameter), asText(operand.row < 0 ? entry : operand.row),
                               asText(operand.column < 0 ? entry : operand.column));
            return {area, place + value, [](Scene&) {}};
        }
        const Cell cell = operand.cells[entry];
        return {area, cellTitle(trace_, cell) + value + '\n' + i18n("Click to see where it comes from."),
                [trail = trail_, cell](Scene& scene) {
                    std::vector<Cell> longer = *trail;
                    longer.push_back(cell);
                    setTrail(longer)(scene);
                }};
    }

    /// Where entries are too narrow to hit, a click takes the largest of a few, or the formula's own.
    void addEntries(const Part& part, const QRectF& strip, const Operand& operand) const {
        const auto count = static_cast<int>(operand.values.size());
        const int places = std::min(count, static_cast<int>(strip.width() / narrowestClickable));
        const CellGrid grid{strip, {0, 1}, {0, places}};
        const auto values = operand.values.begin();
        for (int place = 0; place < places; ++place) {
            const int first = place * count / places;
            const Span span{first, (place + 1) * count / places - first};
            const auto largest = std::ranges::max_element(values + span.first, values + span.end(), {},
                                                          [](float x) { return std::abs(x); });
            part.add(hotspotFor(grid.cell(0, place), operand,
                                span.contains(operand.focus) ? operand.focus
                                                             : static_cast<int>(largest - values)));
        }
    }

    const Trace& trace_;
    const Sheet& sheet_;
    std::shared_ptr<const std::vector<Cell>> trail_; ///< Shared by some hundred hotspots.
};

int numbersPerRow(const Sheet& sheet) {
    return sheet.strips.empty() ? 1 : std::max(2, static_cast<int>(sheet.numbers.size()));
}

} // namespace

int operandRows(const Sheet& sheet) {
    const int perRow = numbersPerRow(sheet);
    return static_cast<int>(sheet.strips.size() + (sheet.numbers.size() + perRow - 1) / perRow);
}

void drawOperands(const Part& part, const QRectF& area, const Trace& trace, const Sheet& sheet,
                  const std::vector<Cell>& trail) {
    const OperandPainter painter(trace, sheet, trail);
    const Slots rows = Slots::fit(area.top(), area.bottom(), operandRows(sheet), 1, 38);
    const auto rowAt = [&](int row) {
        return rectAround({area.center().x(), rows.centre(row)}, area.width(), rows.pitch * 0.84);
    };
    const auto strips = static_cast<int>(sheet.strips.size());
    for (int index = 0; index < strips; ++index)
        painter.drawStripRow(part.sub("strip", index), rowAt(index), index);
    const int perRow = numbersPerRow(sheet);
    for (int index = 0; index < std::ssize(sheet.numbers); ++index)
        painter.drawNumber(
            part.sub("number", index),
            splitColumns(rowAt(strips + index / perRow), QList<double>(perRow, 1), 8)[index % perRow],
            sheet.numbers[index]);
}

} // namespace attnlab
