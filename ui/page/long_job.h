#pragma once

#include "ui/library/library.h"
#include "ui/page/page.h"

#include <functional>
#include <mutex>
#include <vector>

namespace attnlab {

/// Work that is too slow to wait for, in pieces that each take a fraction of a second.
struct LongJob {
    QString what; ///< Beside the progress bar: "Patching heads…".
    int pieces = 0;
    /// The notice that says what a figure lacks when only `done` pieces are there.
    std::function<QString(int done)> lack;
    std::size_t bytesPerPiece = 1024;
};

/// The results of the pieces that are finished, in order. In the window the view gets what a moment's work
/// adds, draws it, and is run again until the job is done or the user stops it. An export gets them all.
/// Call it before drawing, since it adds a notice. `key` is as for remembered(), and must outlive the slide's
/// making: a model, a request, or a trace that the page shows.
template <class Parts, class Compute>
auto inPieces(Page& page, const LongJob& job, Parts key, const Compute& computePiece) {
    using Results = std::vector<std::invoke_result_t<Compute, int>>;
    // An export may be at the same job on another thread.
    struct Shared {
        mutable std::mutex mutex;
        mutable Results results;

        int done() const {
            const std::scoped_lock lock(mutex);
            return static_cast<int>(results.size());
        }
    };
    const auto shared = remembered(
        std::tuple_cat(std::move(key), std::tuple(job.pieces)), [] { return std::make_shared<Shared>(); },
        [&](const Shared&) { return Cost{job.bytesPerPiece * job.pieces}; });
    const auto& mayGoOn = page.setup().onProgress;
    for (int piece = shared->done(); piece < job.pieces; piece = shared->done()) {
        throwIfStopped(page.stop());
        if (mayGoOn && !mayGoOn({shared, job.what, piece, job.pieces}))
            break;
        auto result = computePiece(piece);
        const std::scoped_lock lock(shared->mutex);
        if (std::ssize(shared->results) == piece)
            shared->results.push_back(std::move(result));
    }
    const std::scoped_lock lock(shared->mutex);
    if (std::ssize(shared->results) < job.pieces)
        page.addNotice({job.lack(static_cast<int>(shared->results.size()))});
    return shared->results;
}

} // namespace attnlab
