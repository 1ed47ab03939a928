#include "tests/bench/bench.h"
#include "ui/figures/parts/cells.h"
#include "ui/figures/parts/links.h"
#include "ui/figures/screen.h"
#include "ui/library/models.h"

#include <qcustomplot.h>

namespace attnlab::bench {
namespace {

constexpr QSize screenSize(1920, 1080);
constexpr int drawingRepeats = 7;

/// Times `draw` from a blank screen, and saves the picture so that the two sides can be compared by eye.
QJsonArray timePicture(const QString& file, const std::function<void(QImage&)>& draw) {
    QImage image(screenSize, QImage::Format_RGB32);
    const QJsonArray times = timesOf(drawingRepeats, [&] {
        image.fill(Qt::white);
        draw(image);
    });
    image.save(file);
    return times;
}

QJsonArray timeFigure(const QString& file, const std::function<void(Figure&)>& draw) {
    QImage frame(screenSize, QImage::Format_ARGB32_Premultiplied);
    return timePicture(file, [&](QImage& image) {
        Figure figure(lightTheme(), screenSize);
        draw(figure);
        paintForScreen(frame, figure);
        QPainter(&image).drawImage(0, 0, frame);
    });
}

QCPColorMap* addColourMap(QCustomPlot& plot, int row, int column, int side) {
    auto* rect = new QCPAxisRect(&plot);
    plot.plotLayout()->addElement(row, column, rect);
    rect->setAutoMargins(QCP::msNone);
    rect->setMargins({});
    rect->setMinimumSize(1, 1);
    for (QCPAxis* axis : rect->axes())
        axis->setVisible(false);
    auto* map = new QCPColorMap(rect->axis(QCPAxis::atBottom), rect->axis(QCPAxis::atLeft));
    map->data()->setSize(side, side);
    map->data()->setRange({0, 1}, {0, 1});
    map->setDataRange({0, 1});
    map->setInterpolate(false);
    map->setGradient(QCPColorGradient(QCPColorGradient::gpGrayscale).inverted());
    map->rescaleAxes();
    return map;
}

} // namespace

/// MODEL FOLDER_FOR_PICTURES
QJsonObject timeHeads(const QStringList& arguments) {
    const ModelPtr model = openModel(arguments.value(0));
    constexpr int tokens = 512;
    const int columns = model->info().heads;
    std::vector<Table> heads;
    for (Matrix& weights : allWeights(*runOnIds(model, tokens)))
        heads.push_back({std::move(weights)});
    const auto count = static_cast<int>(heads.size());
    const QSizeF pitch(1.0 * screenSize.width() / columns, 1.0 * screenSize.height() * columns / count);

    const QJsonArray ours = timeFigure(arguments.value(1) + "/heads.png", [&](Figure& figure) {
        for (int i = 0; i < count; ++i) {
            const int row = i / columns;
            const QRectF place({i % columns * pitch.width(), row * pitch.height()}, pitch);
            drawThumbnail(figure, grown(place, -2.5), heads[i], {});
        }
    });

    QCustomPlot plot;
    plot.plotLayout()->clear();
    QList<QCPColorMap*> maps;
    for (int i = 0; i < count; ++i)
        maps << addColourMap(plot, i / columns, i % columns, tokens);
    // With one cell set, QCustomPlot colours all again, but is spared taking the numbers in.
    const auto timePlot = [&](int cellsToSet) {
        return timePicture(arguments.value(1) + "/heads-qcustomplot.png", [&](QImage& image) {
            for (int i = 0; i < count; ++i)
                for (int cell = 0; cell < cellsToSet; ++cell)
                    maps[i]->data()->setCell(cell % tokens, tokens - 1 - cell / tokens,
                                             heads[i].values.data()[cell]);
            QCPPainter painter(&image);
            plot.toPainter(&painter, image.width(), image.height());
        });
    };
    return {{"ours", ours}, {"theirs", timePlot(tokens * tokens)}, {"loaded", timePlot(1)}};
}

/// MODEL FOLDER_FOR_PICTURES
QJsonObject timeLinks(const QStringList& arguments) {
    constexpr int tokens = 64;
    const TracePtr trace = runOnIds(openModel(arguments.value(0)), tokens);
    const QStringList labels = labelsOf(trace->queries(Kind::Encoder));
    const Table weights{trace->matrix({Kind::Encoder, Stage::Weights}), labels, labels};

    const QJsonArray ours = timeFigure(arguments.value(1) + "/links.png", [&](Figure& figure) {
        drawLinks(figure, figure.frame, weights, {.threshold = 0});
    });
    const QJsonArray theirs = timePicture(arguments.value(1) + "/links-qpainter.png", [&](QImage& image) {
        // The room that the labels leave to the links in ours.
        const QRectF area = QRectF(image.rect()).adjusted(80, 120, 0, -120);
        const auto x = [&](int token) { return area.left() + (token + 0.5) * area.width() / tokens; };
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        for (int query = 0; query < tokens; ++query) {
            for (int key = 0; key < tokens; ++key) {
                painter.setPen(QPen(withAlpha(lightTheme().weight, weights.values(query, key)), 2));
                painter.drawLine(QPointF(x(query), area.top()), QPointF(x(key), area.bottom()));
            }
        }
    });
    return {{"ours", ours}, {"theirs", theirs}};
}

} // namespace attnlab::bench
