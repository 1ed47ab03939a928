#pragma once

// The language pack's sentences that show the bottleneck.

#include "core/trace/trace.h"
#include "ui/library/languages.h"

namespace attnlab::lessons::seq2seq {

struct Sample {
    QString source;
    QString reference;
    QString glossed; ///< A translation of it without attention, which `gloss` is about.
    QString gloss;   ///< That, put back into the source's language, with its errors *between stars*.

    /// Empty if the run wrote something else.
    QString glossOf(const Trace& trace) const {
        return trace.output() == glossed.toStdString() ? gloss : QString();
    }
};

/// From short to long.
std::vector<Sample> samplesByLength(const LanguagePack& pack);
/// Two clauses, which the model gets right with attention and wrong without.
Sample twoClauses(const LanguagePack& pack);

} // namespace attnlab::lessons::seq2seq
