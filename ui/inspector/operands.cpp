#include "ui/inspector/operands.h"

#include "ui/inspector/names.h"
#include "ui/inspector/trail.h"
#include "ui/page/drawing.h"

#include <QRegularExpression>

namespace attnlab {
namespace {

constexpr double narrowestClickable = 3;

class OperandPainter {
public:
    explicit OperandPainter(const Inspection& inspection)
        : trace_(inspection.trace), sheet_(inspection.sheet), entries_(inspection.entries),
          trail_(std::make_shared<std::vector<Cell>>(inspection.trail)) {}

    void drawStripRow(const Part& part, QRectF row, std::size_t index) const {
        const Operand& operand = sheet_.strips[index];
        const auto count = static_cast<int>(operand.values.size());
        const Table table{Eigen::Map<const Matrix>(operand.values.data(), 1, count)};
        const ColourScale scale = scaleOf(operand);
        // Tiny numbers, such as gradients, take more digits at the ends of a colour bar.
        const bool tiny = std::ranges::any_of(
            sheet_.strips, [&](const Operand& strip) { return scaleOf(strip).high < 0.005; });
        const QColor colour = colourOf(operand, part.theme());

        const QRectF name = takeLeft(row, row.width() > 480 ? 140 : 110);
        const QString label = nameOf(operand);
        drawLabel(part, label, rightOf(name, -10), fitted({label}, {18, colour}, name.width() - 10),
                  Qt::AlignRight, name.width() - 10);
        part.add(hotspotFor(name, operand, tellingEntry(sheet_, index)));
        drawColourBar(part.sub("bar"),
                      rectAround(takeRight(row, tiny ? 184 : 138).center() + QPointF(8, 0), 22, 8), scale);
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
        const QString source = followed ? stageTitle(operand.cells[0].site.stage)
                               : operand.origin == Operand::Origin::Parameter ? i18n("learned")
                                                                              : QString();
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

    Hotspot hotspotFor(const QRectF& area, const Operand& operand, int entry) const {
        const QString value = " = " + formatOperand(operand.values[entry]);
        const QString name = entries_.value(asText(operand.symbol)).value(entry);
        if (operand.cells.empty()) {
            const QString place =
                !name.isEmpty() ? asText(operand.symbol) + '[' + name + ']'
                : operand.parameter.empty()
                    ? QString("(%1)[%2]").arg(asText(operand.symbol), asText(entry))
                    : QString("%1[%2, %3]")
                          .arg(asText(operand.parameter), asText(operand.row < 0 ? entry : operand.row),
                               asText(operand.column < 0 ? entry : operand.column));
            return {area, place + value, [](Scene&) {}};
        }
        const Cell cell = operand.cells[entry];
        return {area,
                (name.isEmpty() ? name : name + ": ") + cellTitle(trace_, cell) + value + '\n' +
                    i18n("Click to see where it comes from."),
                [trail = trail_, cell](Scene& scene) {
                    std::vector<Cell> longer = *trail;
                    longer.push_back(cell);
                    setTrail(longer)(scene);
                }};
    }

private:
    ColourScale scaleOf(const Operand& operand) const {
        const Matrix values = Eigen::Map<const Matrix>(operand.values.data(), 1, std::ssize(operand.values));
        // A derivation's strips hold weights, probabilities or entropies.
        const bool shares = entries_.contains(asText(operand.symbol)) ||
                            (!operand.cells.empty() && operand.cells[0].site.stage == Stage::Weights);
        return shares ? scaleFor({.values = values, .origin = Origin{}}) : ColourScale::signedFor(values);
    }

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
        return symbol + '(' + shortLabel(trace_.rowTokens(cell.site), cell.row, 95) + ')';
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
    const EntryNames& entries_;
    std::shared_ptr<const std::vector<Cell>> trail_; ///< Shared by some hundred hotspots.
};

struct Entry {
    const Operand* operand = nullptr;
    int index = 0;
};

/// The entries that a line may show, in the order in which it would, which tells equal numbers apart.
QList<Entry> entriesFor(const Sheet& sheet, std::size_t line) {
    constexpr int mostInFull = 4;
    QList<Entry> singles;
    QList<Entry> series;
    for (const std::vector<Operand>* operands : {&sheet.steps, &sheet.numbers, &sheet.strips}) {
        for (const Operand& operand : *operands) {
            if (operand.origin == Operand::Origin::Constant)
                continue;
            const auto count = static_cast<int>(operand.values.size());
            if (operand.focus >= 0 || count == 1)
                singles.append({&operand, std::max(operand.focus, 0)});
            for (int index = 0; count > 1 && index<count; index += count> mostInFull ? count - 1 : 1)
                series.append({&operand, index});
        }
    }
    std::ranges::stable_sort(series, {}, &Entry::index);
    const bool sums = sheet.working[line].arithmetic.find(" + ") != std::string::npos &&
                      (line + 1 < sheet.working.size() || sheet.working.size() == 1);
    return sums ? series + singles : singles + series;
}

int numbersPerRow(const Sheet& sheet) {
    return sheet.strips.empty() ? 1 : std::max(2, static_cast<int>(sheet.numbers.size()));
}

} // namespace

int operandRows(const Sheet& sheet) {
    const int perRow = numbersPerRow(sheet);
    return static_cast<int>(sheet.strips.size() + (sheet.numbers.size() + perRow - 1) / perRow);
}

void linkWorking(const Part& part, const QList<DrawnWorking>& pieces, const Inspection& inspection) {
    static const QRegularExpression number(R"(−?\d+(\.\d+)?(e[-+]\d+)?)");
    const Sheet& sheet = inspection.sheet;
    const OperandPainter painter(inspection);
    for (std::size_t line = 0; line < sheet.working.size(); ++line) {
        QList<Entry> entries = entriesFor(sheet, line);
        for (const DrawnWorking& piece : pieces) {
            if (piece.line != line)
                continue;
            for (const QRegularExpressionMatch& match : number.globalMatch(piece.text)) {
                const QString written = formatOperand(match.captured().replace("−", "-").toDouble());
                const auto found = std::ranges::find(entries, written, [](Entry entry) {
                    return formatOperand(entry.operand->values[entry.index]);
                });
                if (found == entries.end())
                    continue;
                const double left =
                    piece.place.left() + textWidth(piece.text.left(match.capturedStart()), piece.style);
                part.add(painter.hotspotFor(
                    {left, piece.place.top(), textWidth(match.captured(), piece.style), piece.place.height()},
                    *found->operand, found->index));
                // An equal number further on is the next such entry, if there is one.
                std::rotate(found, found + 1, entries.end());
            }
        }
    }
}

void drawOperands(const Part& part, const QRectF& area, const Inspection& inspection) {
    const Sheet& sheet = inspection.sheet;
    const OperandPainter painter(inspection);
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
