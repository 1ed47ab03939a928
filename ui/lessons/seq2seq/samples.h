#pragma once

// Model-written sentences that show the bottleneck.

#include "core/trace/trace.h"

#include <QString>

namespace attnlab::lessons::seq2seq {

struct Sample {
    const char* source;
    const char* reference;
    const char* glossed; ///< A translation of it without attention, which `gloss` is about.
    const char* gloss;   ///< That, put back into the source's language, with its errors *between stars*.

    /// Empty if the run wrote something else.
    QString glossOf(const Trace& trace) const { return trace.output() == glossed ? gloss : ""; }
};

/// From short to long.
std::vector<Sample> samplesByLength(const QString& pair);
/// Two clauses, which the model gets right with attention and wrong without.
Sample twoClauses(const QString& pair);

} // namespace attnlab::lessons::seq2seq
