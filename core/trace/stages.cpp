#include "core/trace/stages.h"

#include <algorithm>
#include <vector>

namespace attnlab {

std::span<const StageInfo> allStages() {
    using enum StageInfo::Place;
    using enum StageInfo::Axis;
    static const std::vector<StageInfo> stages{
        {Stage::Pixels, "pixels", Message("pixels"), InStack, Queries, Features},
        {Stage::Embedding, "embedding", Message("embeddings"), InStack, Queries, Features},
        {Stage::Position, "position", Message("positions"), InStack, Queries, Features},
        {Stage::Segment, "segment", Message("segments"), InStack, Queries, Features},
        {Stage::EmbeddingSum, "embedding-sum", Message("embedding sum"), InStack, Queries, Features},
        {Stage::Input, "input", Message("input"), InStack, Queries, Features},
        {Stage::Handover, "handover", Message("handover"), InStack, One, Features},
        {Stage::ResetGate, "reset-gate", Message("reset gate"), InStack, Queries, Features},
        {Stage::UpdateGate, "update-gate", Message("update gate"), InStack, Queries, Features},
        {Stage::CandidateState, "candidate-state", Message("candidate state"), InStack, Queries, Features},
        {Stage::State, "state", Message("states"), InStack, Queries, Features},
        {Stage::UnnormedQuery, "unnormed-query", Message("queries before their norm"), InHead, Queries,
         Features},
        {Stage::UnnormedKey, "unnormed-key", Message("keys before their norm"), InHead, Keys, Features},
        {Stage::UnrotatedQuery, "unrotated-query", Message("unrotated queries"), InHead, Queries, Features},
        {Stage::UnrotatedKey, "unrotated-key", Message("unrotated keys"), InHead, Keys, Features},
        {Stage::Query, "query", Message("queries"), InHead, Queries, Features},
        {Stage::Key, "key", Message("keys"), InHead, Keys, Features},
        {Stage::Value, "value", Message("values"), InHead, Keys, Features},
        {Stage::Products, "products", Message("dot products"), InHead, Queries, Keys},
        {Stage::PositionBias, "position-bias", Message("position bias"), InHead, Queries, Keys},
        {Stage::Scores, "scores", Message("scores"), InHead, Queries, Keys},
        {Stage::Weights, "weights", Message("weights"), InHead, Queries, Keys},
        {Stage::HeadOutput, "head-output", Message("head output"), InHead, Queries, Features},
        {Stage::Joined, "joined", Message("concatenation"), InAttention, Queries, Features},
        {Stage::AttentionOutput, "attention-output", Message("attention output"), InAttention, Queries,
         Features},
        {Stage::AttentionOutputNorm, "attention-output-norm", Message("attention output norm"), InAttention,
         Queries, Features},
        {Stage::AttentionResidual, "attention-residual", Message("attention residual"), InAttention, Queries,
         Features},
        {Stage::AttentionNorm, "attention-norm", Message("attention norm"), InAttention, Queries, Features},
        {Stage::Widened, "widened", Message("feed-forward widened"), InFeedForward, Queries, Features},
        {Stage::Gate, "gate", Message("feed-forward gate"), InFeedForward, Queries, Features},
        {Stage::Activation, "activation", Message("feed-forward activation"), InFeedForward, Queries,
         Features},
        {Stage::FeedForwardOutput, "feed-forward-output", Message("feed-forward output"), InFeedForward,
         Queries, Features},
        {Stage::FeedForwardOutputNorm, "feed-forward-output-norm", Message("feed-forward output norm"),
         InFeedForward, Queries, Features},
        {Stage::FeedForwardResidual, "feed-forward-residual", Message("feed-forward residual"), InFeedForward,
         Queries, Features},
        {Stage::FeedForwardNorm, "feed-forward-norm", Message("feed-forward norm"), InFeedForward, Queries,
         Features},
        {Stage::Transformed, "transformed", Message("prediction layer"), InStack, Queries, Features},
        {Stage::Final, "final", Message("final vectors"), InStack, Queries, Features},
        {Stage::Logits, "logits", Message("logits"), InStack, Queries, Words},
        {Stage::Probabilities, "probabilities", Message("probabilities"), InStack, Queries, Words},
        {Stage::Pooled, "pooled", Message("classifier input"), InStack, Classified, Features},
        {Stage::ClassHidden, "class-hidden", Message("classifier layer"), InStack, Classified, Features},
        {Stage::ClassLogits, "class-logits", Message("label logits"), InStack, Classified, Labels},
        {Stage::ClassProbabilities, "class-probabilities", Message("label probabilities"), InStack,
         Classified, Labels},
    };
    return stages;
}

const StageInfo& infoOf(Stage stage) {
    static const std::vector<StageInfo> byNumber = [] {
        std::vector<StageInfo> sorted(allStages().begin(), allStages().end());
        std::ranges::sort(sorted, {}, &StageInfo::stage);
        return sorted;
    }();
    return byNumber.at(static_cast<std::size_t>(stage));
}

} // namespace attnlab
