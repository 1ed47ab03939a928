#include "ui/library/drafts.h"

#include "core/model/draft.h"
#include "core/trace/recording/living.h"
#include "ui/library/library.h"

namespace attnlab {
namespace {

/// Fewer rows take hardly longer than one, since the time goes on reading the weights.
constexpr std::size_t leastRowsToGoOnFrom = 64;

class SharedDraft {
public:
    Draft copy() const {
        const std::lock_guard lock(mutex_);
        return longest_;
    }

    void offer(const Draft& draft) const {
        const std::lock_guard lock(mutex_);
        if (draft.ids.size() > longest_.ids.size())
            longest_ = {draft.ids, draft.firstOverruled};
    }

private:
    mutable std::mutex mutex_;
    mutable Draft longest_;
};

std::shared_ptr<const SharedDraft> draftFor(const ModelPtr& model, Request request) {
    request.generate.reset();
    return remembered(
        keyOf(model, request), [] { return std::make_shared<const SharedDraft>(); },
        [&](const SharedDraft&) {
            return Cost{request.text.size() + sizeof(int) * model->info().maxTokens};
        });
}

} // namespace

TracePtr draftedRun(const ModelPtr& model, const Request& request, const StopRequested& stop,
                    const WritingWatcher& watch) {
    static Living<const Trace> runs;
    const auto shared = request.generate.value_or(0) == 0 ? nullptr : draftFor(model, request);
    Draft draft = shared ? shared->copy() : Draft();
    if (shared)
        draft.grew = [&] {
            shared->offer(draft);
            if (watch)
                watch(draft.ids);
        };
    draft.earlier = runs.newestFirst();
    TracePtr run = runFrom(draft, *model, request, stop);
    if (run->queries(Kind::Decoder).size() >= leastRowsToGoOnFrom)
        runs.add(run);
    return run;
}

} // namespace attnlab
