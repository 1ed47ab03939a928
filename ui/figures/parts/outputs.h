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

} // namespace attnlab
