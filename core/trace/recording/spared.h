#pragma once

#include "core/trace/tape.h"

#include <list>
#include <mutex>

namespace attnlab {

/// A decoder's run is long if its matrices would take more bytes than this. It is also the room for the
/// queries, keys and values of all long runs together, though the newest keeps its own whatever they take.
std::size_t recordBudget();
/// For the whole process. Returns the one before.
std::size_t setRecordBudget(std::size_t bytes);

/// What is inside the layers of a long run, whose tape keeps only what each layer hands to the next. A matrix
/// is made again from that, by its recipe, when it is asked for. Safe to read from several threads.
class SparedMatrices {
public:
    using Shared = std::shared_ptr<const Matrix>;

    /// For a run whose queries, keys and values will take so many bytes. Older runs give up theirs to make
    /// room.
    static std::shared_ptr<SparedMatrices> forNewRun(std::size_t headBytes);
    explicit SparedMatrices(std::size_t headBytes) : headBytes_(headBytes) {}

    /// Whether a stage is held on to while there is room: every figure of attention is made from these.
    static bool holds(Stage stage);
    /// Only while the run is recorded. `values` may be null.
    void add(Site site, Tape::Shape shape, Shared values);

    /// A site here is that of a tape's entry, with head 0.
    Tape::Shape shapeOf(Site site) const { return shapes_.at(site); }
    Shared matrix(const Tape& tape, Site site) const;
    /// The queries, keys and values that are held now.
    std::map<Site, Shared> held() const;
    std::size_t headBytes() const { return headBytes_; }

private:
    struct Layer {
        int index = 0;
        std::map<Site, Shared> matrices;
    };

    /// Needs the lock.
    Layer& renewed(int layer) const;
    /// Returns the room that is left.
    std::size_t shrinkTo(std::size_t room);

    const std::size_t headBytes_;
    std::map<Site, Tape::Shape> shapes_;
    mutable std::mutex mutex_;
    bool hasRoom_ = true;
    std::map<Site, Shared> held_;
    mutable std::list<Layer> remade_; ///< The most recently read first.
};

/// What keeping a tape costs, with the queries, keys and values of a long one.
std::size_t bytesKeptBy(const Tape& tape);

} // namespace attnlab
