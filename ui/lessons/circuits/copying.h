#pragma once

// The lesson's running example: some unrelated tokens, and then the same again.

#include "ui/lessons/circuits/heads.h"
#include "ui/library/training_runs.h"

namespace attnlab::lessons::circuits {

/// Of attention alone, with one head a layer, on letters that come round again.
TrainingRunPtr copyingRun(int layers);
QString copyingNote();

struct Copying {
    /// Letters for a model that was trained on those, and words for a checkpoint. Each `choice` has others,
    /// and a period of its own.
    Copying(const Page& page, const ModelPtr& model, int choice = 0);

    int period = 0;
    TracePtr trace;
    int first = 0; ///< Where the unrelated tokens begin: a checkpoint reads an opening before them.
    ScoredHead induction;
    ScoredHead previous; ///< In an earlier layer, if there is one.

    const std::vector<Token>& tokens() const { return trace->queries(Kind::Decoder); }
    /// The rows whose next token can be copied.
    Span repeats() const { return {first + period, period - 1}; }
    /// The key after the earlier copy of a row's token.
    int sourceOf(int row) const { return row - period + 1; }
    QString quoted(int row) const { return inQuotes(labelOf(tokens()[row]), 12); }

    /// The mean probability of the right token over repeats(), in a run on the same tokens.
    double success(const Trace& run) const;
    Request without(const std::set<Head>& heads) const;
    /// The fewest of the heads with most of a habit, doubling their number, whose muting takes away three
    /// quarters of the success. Never more than a quarter of a large model's.
    std::set<Head> neededHeads(const Page& page, WeightMeasure::Type habit) const;
    /// The repeat where the induction head first works clearly, after the first few.
    int clearestRow() const;
    /// What a run on the same tokens predicts at a row, marked right or wrong.
    Node guessOf(const Theme& theme, const Trace& run, int row, int size) const;
    /// The tokens from `first` to `row`, with the query, its earlier copy and the token to copy marked.
    Nodes addTokens(const Theme& theme, TokenAxis& axis, int row, int size) const;
};

/// On the open checkpoint, or else on the two-layer model once it is trained. The footer says which.
Copying anyCopying(Page& page, int choice = 0);

} // namespace attnlab::lessons::circuits
