#include "core/text/pretrained/merges.h"

#include <algorithm>

namespace attnlab {

std::optional<MergeHistory> mergeHistory(const Tokenizer& tokenizer, std::string_view text) {
    const auto* teller = dynamic_cast<const TellsMerges*>(&tokenizer);
    std::optional<MergeHistory> history = teller != nullptr ? teller->mergesIn(text) : std::nullopt;
    if (!history)
        return std::nullopt;
    // Words are merged one by one, which comes to the same as going down the list once for the whole text.
    // A list that was converted from another form can rank a merge before one that makes its half.
    std::vector<int> madeAt(history->symbols.size());
    std::vector<std::pair<int, MergeStep>> turns;
    for (const MergeStep& merge : history->merges) {
        madeAt[merge.first] = std::max({merge.rank, madeAt[merge.first], madeAt[merge.middle]});
        turns.emplace_back(madeAt[merge.first], merge);
    }
    std::ranges::stable_sort(turns, {}, &std::pair<int, MergeStep>::first);
    std::ranges::transform(turns, history->merges.begin(), &std::pair<int, MergeStep>::second);
    return history;
}

} // namespace attnlab
