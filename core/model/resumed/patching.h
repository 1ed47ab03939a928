#pragma once

// Activation patching: the run on one text, with one part taken from the run on another.

#include "core/model/model.h"
#include "core/model/resumed/resumed_runs.h"

namespace attnlab {

/// Which two logits are compared.
struct Readout {
    int row = 0;                ///< Of Logits, or of a classifier's ClassLogits.
    int answer = 0;             ///< A token's id, or a label's index.
    std::optional<int> against; ///< Without one, as for a regression, the answer's logit stands alone.

    bool operator==(const Readout&) const = default;
};

struct LogitPair {
    double answer = 0;
    double against = 0;

    double difference() const { return answer - against; }
};

/// Throws an Error unless the runs read different tokens, and as many.
void requirePatchable(const Trace& donor, const Trace& receiver);

class Patching {
public:
    /// Two runs of one model. Throws an Error unless they have as many tokens, and differ in what is read.
    Patching(TracePtr donor, TracePtr receiver, Readout readout);

    const Trace& donor() const { return *donor_; }
    const LogitPair& ofDonor() const { return ofDonor_; }
    const LogitPair& ofReceiver() const { return ofReceiver_; }
    /// 0 where the difference of the logits is the receiver's own, and 1 where it is the donor's.
    double shareRestored(const LogitPair& patched) const;

    /// Each head's output at all positions, layer by layer.
    std::vector<Swap> headSwaps(Kind kind) const;
    /// The residual stream at each position as it enters each layer of a stack, layer by layer.
    /// Throws an Error for a model that has none.
    std::vector<Swap> residualSwaps(Kind stack) const;

    int batchSize() const;
    /// The receiver's logits under each swap on its own.
    std::vector<LogitPair> patched(std::span<const Swap> swaps, const StopRequested& stop = {}) const;

private:
    LogitPair logitsFrom(const Tape& tape, const Vector& read) const;

    TracePtr donor_;
    TracePtr receiver_;
    Readout readout_;
    Site read_; ///< What the output layer reads, or a classifier's logits.
    LogitPair ofDonor_;
    LogitPair ofReceiver_;
};

} // namespace attnlab
