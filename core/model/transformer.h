#pragma once

#include "core/model/classifier_head.h"
#include "core/model/network.h"
#include "core/model/patch_embedding.h"

namespace attnlab {

struct AttentionLayer {
    Linear query, key, value, output;
    Norm norm;
    std::optional<Norm> outputNorm;         ///< Before the residual.
    std::optional<Norm> queryNorm, keyNorm; ///< Of each head, before it is turned.
    std::vector<double> rotarySpeeds;
    std::optional<int> window; ///< The most keys that a query sees, its own included.
};

struct FeedForwardLayer {
    Linear widen;
    std::optional<Linear> gate;
    Linear narrow;
    Norm norm;
    std::optional<Norm> outputNorm;
};

struct Block {
    AttentionLayer self;
    std::optional<AttentionLayer> cross;
    FeedForwardLayer feedForward;
};

/// An encoder or a decoder. Tensors that a family doesn't have are absent.
struct Stack {
    Tensor embedding;
    Tensor positions; ///< A row for each position, learned or sinusoidal.
    Tensor segments;
    std::optional<Norm> inputNorm;
    std::optional<OffsetBias> offsetBias;
    std::vector<Block> blocks; ///< None if the model lacks this stack.
    std::optional<Norm> finalNorm;
};

/// Everything that tells one Transformer from another, with ModelInfo's sizes, `positions` and `preNorm`.
struct TransformerLayers {
    Stack encoder;
    Stack decoder;
    Nonlinearity activation = Nonlinearity::Relu;
    float embeddingScale = 1;
    bool scalesScores = true;
    std::optional<int> scaleWidth; ///< What scores are divided by the root of, if not a head's width.
    bool parallel = false;         ///< The feed-forward layer reads the block's input, as attention does.
    SinusoidLayout sinusoids = SinusoidLayout::Interleaved;
    int firstPositionRow = 0; ///< BART's table starts with two rows that no position uses.
    /// RoBERTa's padding id. Its positions count on from it, and skip padding tokens.
    std::optional<int> positionsAfter;

    /// BERT's layer between the last block and the output layer.
    struct Transform {
        Linear linear;
        Nonlinearity activation;
        Norm norm;
    };
    std::optional<Transform> transform;
    std::optional<Linear> output; ///< Absent without a language-model head.
    float outputScale = 1;
    std::optional<ClassifierHead> classifier;
    std::optional<PatchEmbedding> patches; ///< For a model that reads pictures.
};

/// The one Transformer behind the bundled models and every family of checkpoints.
class Transformer final : public Network {
public:
    Transformer(ModelInfo info, Vocabulary vocabulary, TransformerLayers layers)
        : Network(std::move(info), std::move(vocabulary)), layers_(std::move(layers)) {}

    void encode(Pass& pass, const std::vector<Token>& tokens) const override;
    void decode(Pass& pass, std::span<const int> ids) const override;
    Matrix parameter(Site site) const override;

private:
    const Stack& stackOf(Kind kind) const {
        return kind == Kind::Encoder ? layers_.encoder : layers_.decoder;
    }
    Site embed(Pass& pass, Kind kind, std::span<const int> ids, std::span<const int> segments) const;
    Site position(Pass& pass, Kind kind, std::span<const int> ids) const;
    Site runStack(Pass& pass, Kind kind, Site x) const;
    Site attentionSublayer(Pass& pass, Kind kind, int layer, const AttentionLayer& weights, Site input) const;
    Site feedForwardSublayer(Pass& pass, Kind kind, int layer, const FeedForwardLayer& weights, Site input,
                             Site stream) const;
    void predict(Pass& pass, Site x) const;
    Tensor tensorOf(Site site) const;
    Tensor blockTensorOf(Site site, const Block& block) const;

    TransformerLayers layers_;
};

} // namespace attnlab
