#pragma once

#include "ui/figures/typeset.h"
#include "ui/markdown/blocks.h"
#include "ui/own/lettering.h"
#include "ui/own/pictures.h"

#include <QHash>

namespace attnlab::own {

/// What every try at laying out one slide shares.
struct Materials {
    const Theme& theme;
    QJsonObject pictures;
    double tallestPicture = 1e4;
    /// Of formulas and pictures that can't be shown. Their source stands in for them, in red.
    QStringList faults;
    QHash<QString, Typeset> formulas;
};

/// A paragraph, broken into lines. Nothing in it is wider than its room: a long word is broken, and a
/// formula or a picture is scaled down.
class Lines {
public:
    Lines(const markdown::Spans& spans, const TextStyle& style, double room, Materials& materials);

    QSizeF size() const;
    double firstBaseline() const { return lines_.empty() ? 0 : lines_.front().ascent; }
    /// Those of the lines that hold a picture.
    QList<double> pictureHeights() const;
    void draw(Shapes& shapes, QPointF topLeft, double width, Qt::Alignment alignment) const;

private:
    struct Run {
        const markdown::Span* span = nullptr;
        Lettering lettering;
        QString text;
        Typeset box; ///< The extent of any run, and the strokes of a formula.
        QImage image;
    };
    struct Line {
        std::vector<Run> runs;
        double ascent = 0;
        double descent = 0;

        double width() const;
    };

    Run wordsOf(const markdown::Span& span, const QString& text) const;
    Run objectOf(const markdown::Span& span);
    Line extended(Line line, const std::vector<Run>& runs) const;
    void add(const std::vector<Run>& unbroken);
    void endLine();
    void drawRun(Shapes& shapes, const Run& run, QPointF origin) const;

    TextStyle style_;
    double room_;
    Materials& materials_;
    std::vector<Line> lines_;
    Line open_;
};

} // namespace attnlab::own
