#pragma once

// The lesson's running example: a one-head model that learns to reverse eight digits.

#include "ui/lessons/training/curves.h"

namespace attnlab::lessons::training {

constexpr int digits = 8;

/// With the lecturer's seed. It adds the control for that, and the footnote.
TrainingSettings reversingSettings(Page& page,
                                   const QString& task = i18n("reverse eight digits with one head"));

struct Reversing {
    Reversing(const Page& page, const TrainingSettings& settings,
              const DatasetPtr& data = toyData("reverse"));

    TrainingRunPtr run;
    TrainingHistory history;
    QList<QPointF> losses;

    const Example& example() const { return run->data().showcase; }
    int lastStep() const { return history.steps; }
    /// When it has begun to learn, and still makes mistakes.
    int partWay() const { return stepWhenFallen(losses, 0.45); }
};

/// What a model writes by itself after an example's prompt. It goes on even after an end token.
struct Attempt {
    Attempt(const Page& page, const ModelPtr& model, const Example& example);

    TracePtr trace; ///< Of the prompt, and all that it wrote but the last.
    std::vector<Token> written;
    std::vector<Token> wanted;

    bool isRight(int place) const { return written[place].id == wanted[place].id; }
    int rightOnes() const;
    /// A row for each output, and a column for each of the prompt's tokens.
    Table weights(Page& page) const;
    /// The mean weight of an output on the digit that it should copy.
    double onMirror() const;
};

/// The attempt's weights as bands, from the prompt up to what it wrote, with the first output's lit.
Node attemptBands(Page& page, const Attempt& attempt);
/// What it wrote up to its end token, marked right or wrong.
Node attemptMarks(const Theme& theme, const Attempt& attempt);
/// The attempt's weights, with what it wrote beside their rows.
CellsNode attemptMap(Page& page, const Attempt& attempt, double largestCell);

} // namespace attnlab::lessons::training
