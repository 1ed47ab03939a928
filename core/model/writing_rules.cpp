#include "core/model/writing_rules.h"

#include <algorithm>
#include <set>

namespace attnlab {
namespace {

void setLogits(Vector& logits, std::span<const int> ids, float value) {
    for (const int id : ids)
        if (id < logits.size())
            logits(id) = value;
}

/// Bans the last token of a run if the others have just been written.
void banCompletion(Vector& logits, std::span<const int> ids, std::span<const int> run) {
    const std::size_t lead = run.size() - 1;
    if (lead <= ids.size() && std::ranges::equal(ids.last(lead), run.first(lead)))
        setLogits(logits, run.last(1), bannedLogit);
}

void forceOneOf(Vector& logits, std::span<const int> ids) {
    if (ids.empty())
        return;
    logits.setConstant(bannedLogit);
    setLogits(logits, ids, 0);
}

} // namespace

Vector WritingRules::applied(Vector logits, const WritingProgress& progress,
                             std::span<const int> ends) const {
    if (refusal)
        throw Error(*refusal);
    const std::span<const int> ids = progress.ids;
    if (repetitionPenalty != 1)
        for (const int id : std::set(ids.begin(), ids.end()))
            logits(id) = logits(id) < 0 ? logits(id) * repetitionPenalty : logits(id) / repetitionPenalty;
    for (int first = 0; unrepeatedLength > 0 && first + unrepeatedLength <= std::ssize(ids); ++first)
        banCompletion(logits, ids, ids.subspan(first, unrepeatedLength));
    for (const std::vector<int>& run : banned)
        if (run.size() > 1 || std::ranges::count(ends, run.front()) == 0)
            banCompletion(logits, ids, run);
    if (leastWritten ? progress.written < *leastWritten : std::ssize(ids) < leastLength)
        setLogits(logits, ends, bannedLogit);

    if (ids.size() == 1)
        forceOneOf(logits, forcedFirst);
    if (progress.lastStep)
        forceOneOf(logits, forcedLast);
    setLogits(logits, suppressed, bannedLogit);
    const bool firstIsForced = !forcedFirst.empty() && std::ssize(ids) - progress.written == 1;
    if (progress.written == (firstIsForced ? 1 : 0))
        setLogits(logits, suppressedFirst, bannedLogit);
    return logits;
}

} // namespace attnlab
