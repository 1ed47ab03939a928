#pragma once

#include "core/trace/trace.h"
#include "ui/figures/figure.h"

namespace attnlab {

struct CandidateOptions {
    int chosenId = -1; ///< The token that was written.
    std::function<Edit(const Token&)> click;
};

/// The likeliest next words, a line each: the word, a bar and its probability.
void drawCandidates(const Part& part, const QRectF& area, const std::vector<Candidate>& candidates,
                    const CandidateOptions& options = {});

/// A what-if's effect: the original output above the new one, whose changed words are coloured.
/// A band 56 high gives each one line; from 120 up they are wrapped under their names.
void drawOutputChange(const Part& part, const QRectF& area, const Trace& original, const Trace& changed);

} // namespace attnlab
