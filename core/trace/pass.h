#pragma once

#include "core/error.h"
#include "core/trace/tape.h"

#include <span>

namespace attnlab {

class Recording;

/// What a decoder carries from one token to the next, so that it need not compute old rows again.
struct DecoderCache {
    int length = 0;
    std::map<Site, Matrix> rows; ///< Each layer's keys and values, or a GRU's last state.
};

/// The operations that forward passes are written in. Each computes the site it is given from earlier
/// sites, writes it to the tape with its recipe, and returns it.
class Pass {
public:
    Pass(Tape& tape, const StopRequested& stop) : tape_(tape), stop_(stop) {}
    /// A pass over new tokens only, which reads the encoder's results from another tape.
    Pass(Tape& tape, const StopRequested& stop, const Tape& encoded, DecoderCache& cache)
        : tape_(tape), stop_(stop), encoded_(&encoded), cache_(&cache) {}
    /// A pass over the rows that a recording lacks.
    Pass(Recording& recording, const StopRequested& stop);

    const Intervention& whatIf() const { return tape_.whatIf; }
    /// The position of the first token of this pass.
    int firstRow() const { return tape_.firstPosition; }
    const Matrix& operator[](Site site) const { return *shared(site); }

    /// Applies the site's patches. Throws an Error if a value isn't finite, and Cancelled if asked to stop.
    Site record(Site site, Matrix values, Recipe recipe);

    Site lookUp(Site site, const Tensor& table, std::span<const int> rows);
    Site sum(Site site, const std::vector<Site>& terms, float scale = 1);
    Site residual(Site site, Site input, Site update);
    Site join(Site site, const std::vector<Site>& parts);
    Site lastRow(Site site, Site input);
    Site linear(Site site, Site input, const Linear& layer, Nonlinearity f = Nonlinearity::Identity);
    /// A stage of a head is normalised head by head.
    Site normalise(Site site, Site input, const Norm& norm);
    /// Its result isn't kept, and only linear() can take it.
    Site activate(Site site, Site input, Nonlinearity f, std::optional<Site> factor = {});
    Site rotate(Site site, Site input, std::vector<double> speeds);
    /// Runs a GRU along the input's rows; returns State.
    Site recur(Site input, const Gru& gru, std::optional<Site> handover);
    /// From the layer's Query, Key and Value; returns each head's HeadOutput.
    std::vector<Site> attend(Kind kind, int layer, const AttentionRule& rule);
    /// Says that nothing of a layer but its output will be read again.
    void endLayer(Site output);
    /// Says how Logits are made, without making them.
    void predictFrom(Site input, const Linear& layer, float scale = 1);

private:
    /// As record(), for values that are patched already.
    Site keep(Site site, Matrix values, Recipe recipe);
    const std::shared_ptr<const Matrix>& shared(Site site) const;
    const Matrix& withEarlierRows(Site site);

    Tape& tape_;
    const StopRequested& stop_;
    const Tape* encoded_ = nullptr;
    DecoderCache* cache_ = nullptr;
    Recording* recording_ = nullptr;
};

} // namespace attnlab
