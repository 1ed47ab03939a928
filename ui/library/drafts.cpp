#include "ui/library/drafts.h"

#include "core/model/draft.h"
#include "ui/library/library.h"

namespace attnlab {
namespace {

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

} // namespace

TracePtr draftedRun(const ModelPtr& model, const Request& request, const StopRequested& stop,
                    const WritingWatcher& watch) {
    if (request.generate.value_or(0) == 0)
        return model->run(request, stop);
    Request ofAnyLength = request;
    ofAnyLength.generate.reset();
    const auto shared = remembered(
        keyOf(model, ofAnyLength), [] { return std::make_shared<const SharedDraft>(); },
        [&](const SharedDraft&) {
            return Cost{request.text.size() + sizeof(int) * model->info().maxTokens};
        });
    Draft draft = shared->copy();
    draft.grew = [&] {
        shared->offer(draft);
        if (watch)
            watch(draft.ids);
    };
    return runFrom(draft, *model, request, stop);
}

} // namespace attnlab
