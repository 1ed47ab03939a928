#include "ui/explore/lens/lens_grid.h"

#include "ui/explore/lens/controls.h"
#include "ui/explore/wording.h"
#include "ui/figures/labels.h"
#include "ui/inspector/trail.h"
#include "ui/library/library.h"

#include <numeric>

namespace attnlab::explore::lens {
namespace {

Edit inspectCell(const Grid& grid, int depth, int position) {
    const Pin pin{1,
                  {{*lensStack(*grid.trace), Stage::Probabilities}, position, grid.at(depth, position).id}};
    return [=, first = grid.positions.first](Scene& scene) {
        controls::firstInView.set(first)(scene);
        controls::depth.set(depth)(scene);
        controls::position.set(position)(scene);
        pinCell(pin)(scene);
    };
}

void drawLensCell(const Part& part, const QRectF& box, const QString& name, double probability, bool bold,
                  bool twoLines) {
    const QColor fill = ColourScale{}.colour(part.theme(), probability);
    drawBox(part, box, {.fill = fill}, 4);
    const QString share = formatShare(probability);
    const TextStyle small{textSize::smallest, inkOn(fill)};
    const double room = box.width() - (twoLines ? 6 : textWidth(share, small) + 16);
    const TextStyle style = fitted(
        {name},
        {box.height() < (twoLines ? 52 : 30) ? textSize::smallest : textSize::label, small.colour, bold},
        room);
    if (twoLines) {
        const QPointF apart(0, std::min(13.0, box.height() / 4));
        drawLabel(part.sub("name"), name, box.center() - apart, style, Qt::AlignHCenter, room);
        drawLabel(part.sub("share"), share, box.center() + apart, small);
    } else {
        drawLabel(part.sub("name"), name, leftOf(box, -5), style, Qt::AlignLeft, room);
        drawLabel(part.sub("share"), share, rightOf(box, -5), small, Qt::AlignRight);
    }
}

} // namespace

Grid Grid::read(const Page& page, const TracePtr& trace, Span positions, std::optional<int> followed) {
    return {trace, positions, followed,
            remembered(keyOf(trace, positions.first, positions.count, followed), [&] {
                std::vector<int> rows(positions.count);
                std::iota(rows.begin(), rows.end(), positions.first);
                return std::make_shared<const LensReadings>(readLens(*trace, rows, followed, page.stop()));
            })};
}

QString Grid::labelOfToken(int id) const {
    return drawable(labelOf(trace->model()->targetTokenizer().token(id)));
}

Table Grid::probabilities() const {
    Table table{Matrix(depths(), positions.count)};
    table.columnLabels = labelsOf(tokens()).mid(positions.first, positions.count);
    for (int depth = 0; depth < depths(); ++depth) {
        table.rowLabels << depthName(depth);
        for (const int position : positions.indices())
            table.values(depth, position - positions.first) = at(depth, position).probability;
    }
    return table;
}

Table Grid::numbers() const {
    Table table = probabilities();
    table.values.conservativeResize(2L * depths(), Eigen::NoChange);
    for (int depth = 0; depth < depths(); ++depth) {
        table.rowLabels << (followed ? i18n("%1: rank", depthName(depth))
                                     : i18n("%1: token id", depthName(depth)));
        for (const int position : positions.indices())
            table.values(depths() + depth, position - positions.first) =
                static_cast<float>(followed ? at(depth, position).rank : at(depth, position).id);
    }
    return table;
}

QString depthName(int depth) {
    return depth == 0 ? i18n("embeddings") : i18n("layer %1", depth - 1);
}

CellShape::CellShape(int depths, const std::vector<Token>& tokens)
    : twoLines(depths <= 7), least(twoLines ? QSizeF(62, 42) : QSizeF(128, 25)),
      most(twoLines ? QSizeF(150, 76) : QSizeF(190, 40)) {
    least.setWidth(std::clamp(widest(labelsOf(tokens), {textSize::smallest}) + 14, least.width(), 128.0));
}

void drawGrid(Page& page, const QRectF& area, const Grid& grid, Span positions, Span depths,
              std::optional<QPoint> chosen) {
    const Theme& theme = page.theme();
    const CellShape shape(grid.depths(), grid.tokens());
    const QSizeF cell = shape.most.boundedTo(
        {(area.width() - namesWidth) / positions.count, (area.height() - tokensHeight) / depths.count});
    QRectF rest = rectAround(area.center(), namesWidth + cell.width() * positions.count,
                             tokensHeight + cell.height() * depths.count);
    const auto drawName = [&](QRectF& line, const QString& name) {
        drawLabel(page, name, rightOf(takeLeft(line, namesWidth), -10), {18, theme.muted}, Qt::AlignRight);
    };

    QRectF line = takeBottom(rest, tokensHeight).adjusted(0, 6, 0, 0);
    const int before = positions.first == grid.positions.first ? positions.first : 0;
    const int later = positions.end() == grid.positions.end()
                          ? static_cast<int>(grid.tokens().size()) - positions.end()
                          : 0;
    drawName(line, before > 0 ? gapText(before) : i18n("input"));
    if (later > 0)
        drawLabel(page, gapText(later), rightOf(line, 4), {textSize::smallest, theme.muted}, Qt::AlignLeft);
    for (const int position : positions.indices())
        drawChip(page.part("input", position), takeLeft(line, cell.width()).adjusted(1.5, 0, -1.5, 0),
                 grid.tokens()[position], {.size = textSize::label});

    for (const int depth : depths.indices()) {
        line = takeBottom(rest, cell.height());
        drawName(line, depthName(depth));
        for (const int position : positions.indices()) {
            const LensReading& reading = grid.at(depth, position);
            const QRectF box = grown(takeLeft(line, cell.width()), -1.5);
            const QString token = grid.labelOfToken(reading.id);
            const bool bold =
                grid.followed ? reading.rank == 1 : reading.id == grid.at(grid.depths() - 1, position).id;
            const Part part = page.part("lens", position).sub("depth", depth);
            drawLensCell(part, box, grid.followed ? '#' + asText(reading.rank) : token, reading.probability,
                         bold, shape.twoLines);
            const bool isChosen = chosen == QPoint(position, depth);
            if (isChosen) {
                QPainterPath ring;
                ring.addRoundedRect(grown(box, 1), 4, 4);
                page.part("chosen").add(PathMark{ring, {.stroke = theme.text, .width = 2.5}});
            }
            part.add(Hotspot{box,
                             i18n("%1, at %2: %3 has %4, and rank %5", depthName(depth),
                                  inQuotes(labelOf(grid.tokens()[position])), inQuotes(token),
                                  formatShare(reading.probability), reading.rank) +
                                 '\n' + i18n("Click to see where it comes from."),
                             isChosen ? pinCell(std::nullopt) : inspectCell(grid, depth, position)});
        }
    }
}

} // namespace attnlab::explore::lens
