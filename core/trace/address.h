#pragma once

#include <compare>
#include <optional>
#include <string_view>

namespace attnlab {

/// Which stack a stage is in. Cross is the decoder's encoder–decoder attention sublayer.
enum class Kind { Encoder, Decoder, Cross };

/// The matrices of a run. stages.h has a table of them. A new one goes last: old lectures hold these numbers.
enum class Stage {
    // Once per stack (Encoder or Decoder); layer and head are 0.
    Embedding, ///< Rows of the table, before any scaling.
    Position,
    Segment,      ///< BERT's vector for the first or the second text of a pair.
    EmbeddingSum, ///< Where Input is the norm of a sum, as in BERT: that sum.
    Input,        ///< √d · embedding + position: what the first layer reads.
    ResetGate,    ///< A GRU's r, z and n.
    UpdateGate,
    CandidateState,
    State, ///< A GRU's state after each token.

    // Per layer and head. A GRU with attention has one Cross head: Query is W·s, Key and Value are h.
    UnrotatedQuery, ///< Only with rotary positions, which turn these into Query and Key.
    UnrotatedKey,
    Query,
    Key,
    Value,
    Products,     ///< QKᵀ.
    PositionBias, ///< T5's learned number for each offset, which is added to Products.
    Scores,       ///< What goes into softmax: scaled, and −∞ where masked.
    Weights,
    HeadOutput, ///< Weights × V: a GRU's context.

    // Per layer.
    Joined,            ///< The heads side by side; for a GRU, the state and then the context.
    AttentionOutput,   ///< Joined × Wᴼ + b.
    AttentionResidual, ///< The sublayer's input + its output.
    AttentionNorm,     ///< After the residual, or before the sublayer in a pre-norm model.
    Widened,           ///< xW₁ + b₁. This and the next five are Encoder or Decoder.
    Gate,              ///< Only in a gated layer, whose Activation is f(Gate) ⊙ Widened.
    Activation,
    FeedForwardOutput,
    FeedForwardResidual,
    FeedForwardNorm,

    // Once, in the stack that predicts words; layer and head are 0.
    Transformed, ///< BERT's extra layer before Final.
    Final,       ///< What the output layer reads. A pre-norm encoder has one too: its last norm.
    Logits,
    Probabilities,

    Handover, ///< A GRU decoder's first state: one row, the encoder's last.

    UnnormedQuery, ///< Per head, where each head's projections are normalised before they are turned.
    UnnormedKey,
    AttentionOutputNorm, ///< Per layer, where a sublayer's output is normalised before the residual.
    FeedForwardOutputNorm,

    Pixels, ///< A patch's normalised pixels, of which its Embedding is a projection. The class token's are 0.

    // A classifier's, in the encoder. They have one row, or one for each token of a token classifier.
    Pooled, ///< The first token's last vector; in DINOv2, beside the mean of the patches'.
    ClassHidden,
    ClassLogits,
    ClassProbabilities, ///< A regression has none.
};

struct Head {
    Kind kind = Kind::Encoder;
    int layer = 0;
    int head = 0;

    auto operator<=>(const Head&) const = default;
};

/// One matrix of a trace.
struct Site {
    Kind kind = Kind::Encoder;
    Stage stage = Stage::Weights;
    int layer = 0;
    int head = 0;

    auto operator<=>(const Site&) const = default;
};

inline Site siteOf(Head head, Stage stage) {
    return {head.kind, stage, head.layer, head.head};
}

inline Head headOf(Site site) {
    return {site.kind, site.layer, site.head};
}

/// One number of a trace.
struct Cell {
    Site site;
    int row = 0;
    int column = 0;

    auto operator<=>(const Cell&) const = default;
};

/// The names used in files and on the command line: "cross", "weights", "head-output".
std::string_view nameOf(Kind kind);
std::string_view nameOf(Stage stage);
std::optional<Kind> kindNamed(std::string_view name);
std::optional<Stage> stageNamed(std::string_view name);

} // namespace attnlab
