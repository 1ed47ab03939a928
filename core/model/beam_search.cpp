#include "core/model/beam_search.h"

#include "core/model/network.h"

#include <algorithm>
#include <cmath>

namespace attnlab {
namespace {

constexpr int maxBeamWidth = 16;
constexpr int usualBeamDepth = 8;

/// The paths still in the beam, each under its last node.
using Beam = std::map<int, Decoding>;

/// The likeliest next tokens of every path, the likeliest path first.
std::vector<BeamNode> continuations(const RunRecord& record, const BeamTree& tree, Beam& beam, int step,
                                    int steps, int count) {
    const Network& network = *record.network;
    const Intervention& whatIf = record.tape.whatIf;
    std::vector<BeamNode> nodes;
    for (auto& [parent, decoding] : beam) {
        Vector logits = decoding.nextLogits();
        std::vector<int> ids;
        if (whatIf.words.contains(step)) {
            ids = {whatIf.words.at(step)};
        } else {
            logits = network.ruled(logits, decoding.progress(steps));
            ids = network.likeliest(logits, count);
            while (ids.size() > 1 && logits(ids.back()) == bannedLogit)
                ids.pop_back();
        }
        const double before = parent < 0 ? 0 : tree.nodes[parent].logProbability;
        for (const int id : ids) {
            const double logProbability = logProbabilityOf(logits, id, whatIf.temperature);
            nodes.push_back({.parent = parent,
                             .step = step,
                             .token = network.targetToken(id),
                             .probability = static_cast<float>(std::exp(logProbability)),
                             .logProbability = before + logProbability,
                             .ends = network.isEnd(id)});
        }
    }
    std::ranges::stable_sort(nodes, std::greater(), &BeamNode::logProbability);
    return nodes;
}

BeamResult beamResultAt(const BeamTree& tree, int last, const Tokenizer& tokenizer) {
    std::vector<int> ids;
    for (int node = last; node >= 0; node = tree.nodes[node].parent)
        ids.insert(ids.begin(), tree.nodes[node].token.id);
    return {last, tokenizer.decode(ids), tree.nodes[last].logProbability / static_cast<double>(ids.size())};
}

} // namespace

BeamTree beamSearch(const Model& model, const Request& request, int width, const StopRequested& stop) {
    if (width < 1 || width > maxBeamWidth)
        throw Error("The beam's width must be from 1 to %1, not %2.", maxBeamWidth, width);
    const auto& network = dynamic_cast<const Network&>(model);
    Request writing = request;
    if (request.generate.value_or(0) == 0 &&
        (model.info().encoderLayers == 0 || model.info().decoderLayers == 0))
        writing.generate = usualBeamDepth;
    const RunRecord record = network.begin(writing, stop);
    const int steps = network.room(record);

    BeamTree tree;
    Beam beam{{-1, Decoding(record, stop)}};
    for (int step = 0; step < steps && !beam.empty(); ++step) {
        Beam next;
        const int open = width - static_cast<int>(tree.results.size());
        for (int rank = 0; BeamNode & node : continuations(record, tree, beam, step, steps, width)) {
            const auto index = static_cast<int>(tree.nodes.size());
            node.kept = rank++ < open;
            tree.nodes.push_back(node);
            if (node.kept && (node.ends || step + 1 == steps))
                tree.results.push_back(beamResultAt(tree, index, model.targetTokenizer()));
            else if (node.kept)
                next.emplace(index, beam.at(node.parent)).first->second.append(node.token.id);
        }
        beam = std::move(next);
    }
    std::ranges::stable_sort(tree.results, std::greater(), &BeamResult::score);
    return tree;
}

} // namespace attnlab
