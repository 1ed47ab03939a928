#pragma once

// One heatmap of the Train page: what a run's model does with an unseen example, at one step.

#include "ui/page/page.h"
#include "ui/train/plan.h"

namespace attnlab::train {

/// The part of the example that the heatmaps show.
struct Excerpt {
    /// `unmasked` if any run that is shown sees later tokens.
    Excerpt(const Plan& plan, const Dataset& data, bool unmasked);

    Kind kind;
    int firstRow;
    int rows;
    int keys;     ///< The first so many.
    bool hasRest; ///< Other keys can get weight.
    bool isCut;   ///< The example goes on below the last row.
    bool words;   ///< Tokens are longer than a character.
};

struct Snapshot {
    QString heading;
    QColor colour;
    int step = 0;
    TrainingScore score; ///< On unseen examples.
    Table weights;
    Table rest;          ///< One column: what the other keys get together. Empty if there are none.
    QStringList outputs; ///< The likeliest token of each row, given the right ones before.
    QList<bool> right;
    double onAnswer = 0; ///< The rows' mean weight on the keys that hold their right token.
};

/// The head that reads the right answer most, or on the user's text the one that is most decided.
Site clearestHead(const Page& page, const TrainingRun& run, int step, const Excerpt& excerpt);

/// `source` is one of controls::sources.
Snapshot snapshotOf(Page& page, const TrainingRun& run, int step, const Excerpt& excerpt, Site head,
                    const char* source);

} // namespace attnlab::train
