#pragma once

// Loss curves, for this lesson and the one on circuits.

#include "ui/library/training_runs.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::training {

/// Each step's loss on its own batch, and that on unseen examples after the last.
QList<QPointF> lossesOf(const TrainingHistory& history);
/// The loss on unseen examples, which is smoother, at the steps where it was measured.
QList<QPointF> unseenLossesOf(const TrainingHistory& history);
/// The first step whose loss has come this share of the way from the first loss down to the last.
int stepWhenFallen(const QList<QPointF>& losses, double share);
/// As the numbers that a step exports. They have the same steps, as far as each goes.
Table curveTable(const QList<QList<QPointF>>& curves, const QStringList& names);

struct Curve {
    QList<QPointF> points;
    QColor colour;
    QString name;       ///< Written beside it.
    double namedAt = 1; ///< As a share of its length.
    QPointF nameTowards{-1, 1};
    bool filled = false;
    bool dashed = false;
    QString working; ///< For a name with a number in it.
};

class RunChart {
public:
    explicit RunChart(int steps, QString measure = i18n("loss"))
        : steps_(steps), measure_(std::move(measure)) {}

    void add(const Curve& curve) { curves_ << curve; }
    /// A dot, and a line from it to the bottom or the left of `target`.
    void tie(Page& page, QPointF point, const QColor& colour, const Anchor& target, Side side);
    /// Curves are cut off at `highest`.
    Node draw(double highest, const DrawingSize& size, bool namesSteps = true) const;

private:
    struct Dot {
        QPointF point;
        QColor colour;
        std::shared_ptr<QPointF> place; ///< Known once the chart is drawn.
    };

    int steps_;
    QString measure_;
    QList<Curve> curves_;
    QList<Dot> dots_;
};

/// "Trained just now: …", with the run's shape and seed.
QString trainedNote(const QString& task, const TrainingSettings& settings);

} // namespace attnlab::lessons::training
