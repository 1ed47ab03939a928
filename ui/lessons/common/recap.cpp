#include "ui/lessons/common/recap.h"

namespace attnlab::lessons {

Node recapOf(const Theme& theme, const std::vector<Takeaway>& takeaways) {
    const double width = 1040.0 / static_cast<double>(takeaways.size()) - 40;
    std::vector<Nodes> across(3);
    Nodes down;
    for (const Takeaway& takeaway : takeaways) {
        const Node name = paragraphOf(takeaway.name, {wordSize::token, theme.weight, true}, width);
        const Node sentence = paragraphOf(takeaway.sentence, {wordSize::label}, width);
        across[0].push_back(name);
        across[1].push_back(atLeast({width * 0.9, 0}, takeaway.picture));
        across[2].push_back(sentence.aligned(Qt::AlignTop));
        down.push_back(columnOf({name, takeaway.picture, sentence}, {.gap = 10}));
    }
    // Only one of the two is ever placed, so they can share their parts.
    return byWidth(gridOf(across, {.columnGap = 48, .rowGap = 26}), columnOf(down, {.gap = 36}));
}

} // namespace attnlab::lessons
