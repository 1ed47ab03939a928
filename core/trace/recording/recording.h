#pragma once

#include "core/trace/recording/spared.h"

namespace attnlab {

/// The first rows of an earlier run, which a new one would only compute again.
struct SharedStart {
    const Tape* tape = nullptr;
    int rows = 0;
};

/// Fills the tape of a decoder that has no encoder, layer by layer, from a Pass over the rows after a shared
/// start. Of a long run, no more than one layer is ever whole.
class Recording {
public:
    /// `headBytes` is given for a long run: see SparedMatrices. Both tapes must outlive this.
    Recording(Tape& tape, SharedStart start, std::optional<std::size_t> headBytes);

    /// What the Pass writes to.
    Tape& newRows() { return newRows_; }
    /// A site of the layer in hand, from row 0.
    const std::shared_ptr<const Matrix>& allRowsOf(Site site);
    /// Nothing of the layer but `output` will be read again.
    void endLayer(Site output);
    void finish();

private:
    void keep(Site site);
    void spare(Site site);

    Tape& tape_;
    SharedStart start_;
    Tape newRows_;
    std::shared_ptr<SparedMatrices> spared_;
    /// The earlier run may have to give these up to make room for this one. Each goes once it is copied.
    std::map<Site, std::shared_ptr<const Matrix>> borrowed_;
    /// By their new rows, so that sites that share one matrix still do.
    std::map<std::shared_ptr<const Matrix>, std::shared_ptr<const Matrix>> joined_;
};

} // namespace attnlab
