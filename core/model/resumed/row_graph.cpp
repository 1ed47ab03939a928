#include "core/model/resumed/row_graph.h"

#include <map>

namespace attnlab {
namespace {

using Reach = RowNode::Reach;
using Reads = std::vector<std::pair<Site, Reach>>;

Reads rowForRow(const std::vector<Site>& sites) {
    Reads reads;
    for (Site site : sites) {
        site.head = 0;
        if (reads.empty() || reads.back().first != site)
            reads.emplace_back(site, Reach::SameRow);
    }
    return reads;
}

/// None for tables and a GRU's states, which come before every head.
Reads readsOf(const Tape& tape, Site site) {
    const Recipe& made = tape.entry(site).recipe;
    if (const auto* sum = std::get_if<recipe::Sum>(&made))
        return rowForRow(sum->terms);
    if (const auto* join = std::get_if<recipe::Join>(&made))
        return rowForRow(join->parts);
    if (const auto* projection = std::get_if<recipe::Projection>(&made))
        return rowForRow({projection->input});
    if (const auto* normalised = std::get_if<recipe::Normalised>(&made))
        return rowForRow({normalised->input});
    if (const auto* rotated = std::get_if<recipe::Rotated>(&made))
        return rowForRow({rotated->input});
    if (const auto* activated = std::get_if<recipe::Activated>(&made))
        return rowForRow({activated->input, activated->factor.value_or(activated->input)});
    if (const auto* pooled = std::get_if<recipe::Pooled>(&made)) {
        const bool withMean = tape.columnsOf(site).second > tape.columnsOf(pooled->input).second;
        return {{pooled->input, withMean ? Reach::EveryRow : Reach::SameRow}};
    }
    if (!std::holds_alternative<recipe::Blend>(made))
        return {};
    const Head head = headOf(site);
    const Reach keys =
        tape.attentionOf(head).masking() == Masking::Causal ? Reach::EarlierRows : Reach::EveryRow;
    return {{siteOf(head, Stage::Query), Reach::SameRow},
            {siteOf(head, Stage::Key), keys},
            {siteOf(head, Stage::Value), keys}};
}

int addNode(const Tape& tape, Site site, std::vector<RowNode>& nodes, std::map<Site, int>& known) {
    if (const auto found = known.find(site); found != known.end())
        return found->second;
    RowNode node{site, tape.rows(site)};
    for (const auto& [input, reach] : readsOf(tape, site))
        node.inputs.push_back({addNode(tape, input, nodes, known), reach});
    const auto index = static_cast<int>(nodes.size());
    for (const RowNode::Input input : node.inputs)
        nodes[input.node].lastReader = index;
    nodes.push_back(std::move(node));
    return known[site] = index;
}

} // namespace

std::vector<RowNode> rowGraphOf(const Tape& tape, Site wanted, RowRange rows) {
    std::vector<RowNode> nodes;
    std::map<Site, int> known;
    addNode(tape, wanted, nodes, known);
    nodes.back().needed = rows;
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        for (const auto [index, reach] : node->inputs) {
            RowNode& input = nodes[index];
            input.needed = input.needed.with(
                reach == Reach::SameRow
                    ? node->needed
                    : RowRange{0, reach == Reach::EarlierRows ? node->needed.end : input.rows});
        }
    }
    return nodes;
}

RowRange reachedBy(RowRange changed, Reach reach, int rows) {
    if (changed.empty() || reach == Reach::SameRow)
        return changed;
    return {reach == Reach::EarlierRows ? changed.first : 0, rows};
}

} // namespace attnlab
