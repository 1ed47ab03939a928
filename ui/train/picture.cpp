#include "ui/train/picture.h"

#include "ui/figures/layout/container.h"
#include "ui/figures/parts/cells.h"
#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"
#include "ui/train/loss_chart.h"
#include "ui/words/i18n.h"

#include <cmath>

namespace attnlab::train {
namespace {

constexpr double mapHeadingBand = 32;
constexpr double smallestMapCell = 20;
constexpr double leaderBand = 20;
constexpr double stackedMapHeight = 290;

/// The same at every step, so that nothing moves while the model's outputs change.
double outputRoom(const Excerpt& excerpt) {
    return excerpt.words ? 112 : 78;
}

/// In cells. The other keys' column stands a little apart.
double mapColumns(const Excerpt& excerpt) {
    return excerpt.keys + (excerpt.hasRest ? 1.2 : 0);
}

struct MapLayout {
    QRectF cells;
    QRectF rest;
    double side = 0;
    int textSize = 0;
    double keyRoom = 0;
    bool turned = false;
};

MapLayout layOutMap(const QRectF& area, const Excerpt& excerpt, const QStringList& keys) {
    MapLayout map;
    const double rows = excerpt.rows + (excerpt.isCut ? 0.6 : 0);
    const auto fit = [&](double keyRoom) {
        map.keyRoom = keyRoom;
        map.side = std::floor(std::min({(area.width() - outputRoom(excerpt)) / mapColumns(excerpt),
                                        (area.height() - mapHeadingBand - keyRoom) / rows, 48.0}));
        map.textSize =
            std::clamp(static_cast<int>(0.8 * map.side), textSize::smallest, excerpt.words ? 19 : 22);
    };
    fit(32);
    map.turned = widest(keys, {map.textSize}) > map.side - 1;
    if (map.turned)
        fit(std::min(widest(keys, {19}), 72.0) + 10);
    const double width = map.side * mapColumns(excerpt);
    const double left =
        area.left() + std::max(outputRoom(excerpt), (area.width() - width + outputRoom(excerpt) / 2) / 2);
    map.cells = {left, area.top() + mapHeadingBand + map.keyRoom, map.side * excerpt.keys,
                 map.side * excerpt.rows};
    map.rest = {map.cells.right() + 0.2 * map.side, map.cells.top(), map.side, map.cells.height()};
    return map;
}

void drawMapHeading(const Part& part, const QRectF& area, const MapLayout& map, const Snapshot& snapshot) {
    const QString score = i18n("%1 right", formatPercent(snapshot.score.accuracy));
    const TextStyle quiet{18, part.theme().muted};
    const double scoreWidth = textWidth(score, quiet) + 12;
    const TextStyle bold = fitted({snapshot.heading}, {24, snapshot.colour, true}, area.width() - scoreWidth);
    const double width = std::min(area.width(), textWidth(snapshot.heading, bold) + scoreWidth);
    const double left =
        std::max(area.left(), std::min(map.cells.center().x() - width / 2, area.right() - width));
    const QRectF heading = drawLabel(part.sub("heading"), snapshot.heading, {left, area.top() + 14}, bold,
                                     Qt::AlignLeft, area.width() - scoreWidth);
    const QRectF words =
        drawLabel(part.sub("score"), score, rightOf(heading, 12) + QPointF(0, 2), quiet, Qt::AlignLeft);
    part.add(Hotspot{.area = words, .working = [result = snapshot.score] {
                         return i18n(
                             "On examples that training never saw, the likeliest token is the right one "
                             "%1 of the time, given the right tokens before it. The loss there is %2.",
                             formatPercent(result.accuracy), formatNumber(result.loss, 3));
                     }});
}

void drawMap(const Part& part, const MapLayout& map, const Excerpt& excerpt, const Snapshot& snapshot) {
    const Theme& theme = part.theme();
    const CellStyle style{.numbers = false};
    drawCells(part, map.cells, snapshot.weights, {0, excerpt.rows}, {0, excerpt.keys}, style);
    if (excerpt.hasRest) {
        drawCells(part.sub("rest"), map.rest, snapshot.rest, {0, excerpt.rows}, {0, 1}, style);
        drawLabel(part.sub("rest"), "⋯", topOf(map.rest, 16), {textSize::smallest, theme.muted});
    }
    const TextStyle text{map.textSize};
    for (int key = 0; key < excerpt.keys; ++key) {
        const QPointF foot(map.cells.left() + (key + 0.5) * map.side, map.cells.top() - 5);
        const QString& label = snapshot.weights.columnLabels[key];
        if (map.turned && textWidth(label, text) > map.side - 1)
            drawRotatedLabel(part.sub("key", key), elided(label, text, map.keyRoom - 8), foot, -90, text);
        else
            drawLabel(part.sub("key", key), label, foot - QPointF(0, 12), text);
    }
    for (int row = 0; row < excerpt.rows; ++row) {
        const bool right = snapshot.right[row];
        const QRectF output = drawLabel(part.sub("output", row), snapshot.outputs[row],
                                        {map.cells.left() - 10, map.cells.top() + (row + 0.5) * map.side},
                                        {map.textSize, right ? theme.text : theme.positive, true},
                                        Qt::AlignRight, outputRoom(excerpt) - 28);
        if (!right)
            drawLabel(part.sub("wrong", row), "×", leftOf(output, 6),
                      {std::min(map.textSize, 20), theme.positive}, Qt::AlignRight);
    }
    if (excerpt.isCut)
        drawLabel(part.sub("more"), "⋯", map.cells.bottomLeft() + QPointF(-10, 0.4 * map.side),
                  {textSize::smallest, theme.muted}, Qt::AlignRight);
}

} // namespace

int mapsAbreast(const Page& page, const Excerpt& excerpt) {
    const double each = outputRoom(excerpt) + smallestMapCell * mapColumns(excerpt) + 8;
    return std::clamp(static_cast<int>(page.stage().width() / each), 1, 3);
}

Node pictureOf(const Page& page, const Excerpt& excerpt, std::vector<MapPlace> maps,
               std::vector<LossCurve> curves, int steps) {
    const auto count = static_cast<int>(maps.size());
    const bool stacked = mapsAbreast(page, excerpt) < count;
    const double width = page.stage().width() - 1;
    const auto measure = [=](const Metrics& metrics, QSizeF room) {
        const double height = metrics.narrow ? stackedMapHeight * (stacked ? count : 1) + 200
                                             : std::clamp(room.height(), stacked ? 700.0 : 410.0, 720.0);
        return Extent(width, height);
    };
    return leafOf(measure,
                  [=](const Part& whole, const QRectF& box, const Metrics&) {
                      QRectF room = box;
                      const QRectF below = takeBottom(room, std::clamp(0.35 * box.height(), 140.0, 200.0));
                      takeBottom(room, leaderBand);
                      const ChartLayout chart = drawLosses(whole.sub("loss"), below, curves, steps);
                      const QList<double> shares(count, 1);
                      const QList<QRectF> areas =
                          stacked ? splitRows(room, shares, 8) : splitColumns(room, shares, 8);
                      for (int i = 0; i < count; ++i) {
                          const Part part = whole.sub("map", i);
                          const MapLayout map =
                              layOutMap(areas[i], excerpt, maps.front()->weights.columnLabels);
                          if (!maps[i]) {
                              drawBox(part.sub("blank"), map.cells,
                                      {.stroke = part.theme().rule, .dashed = true}, 4);
                              continue;
                          }
                          const Snapshot& snapshot = *maps[i];
                          drawMapHeading(part, areas[i], map, snapshot);
                          drawMap(part, map, excerpt, snapshot);
                          const QPointF dot = chart.map({static_cast<double>(snapshot.step),
                                                         std::min(snapshot.score.loss, chart.y.high)});
                          // Two runs are told by their colours: a leader would look like a third curve.
                          if (!stacked && curves.size() == 1)
                              part.sub("leader").add(
                                  PathMark{curveBetween(bottomOf(map.cells, 5), dot),
                                           {.stroke = mix(part.theme().rule, part.theme().muted, 0.45)}});
                          drawCircle(part.sub("dot"), dot, 6.5,
                                     {.fill = curves[curves.size() > 1 ? i : 0].colour});
                      }
                  })
        .named("training");
}

} // namespace attnlab::train
