#include "core/training/files/as_marian.h"

#include "core/math/positions.h"

namespace attnlab {
namespace {

std::string marianNameOf(std::string name) {
    static const std::pair<std::string_view, std::string_view> respellings[] = {
        {"encoder.", "model.encoder.layers."},
        {"decoder.", "model.decoder.layers."},
        {"source_embedding", "model.encoder.embed_tokens"},
        {"target_embedding", "model.decoder.embed_tokens"},
        {"output_bias", "final_logits_bias"},
        {"self_attention", "self_attn"},
        {"cross_attention", "encoder_attn"},
        {"attn.query", "attn.q_proj"},
        {"attn.key", "attn.k_proj"},
        {"attn.value", "attn.v_proj"},
        {"attn.output", "attn.out_proj"},
        {"attn.norm", "attn_layer_norm"},
        {"feed_forward.widen", "fc1"},
        {"feed_forward.narrow", "fc2"},
        {"feed_forward.norm", "final_layer_norm"}};
    for (const auto& [ours, theirs] : respellings)
        if (const std::size_t at = name.find(ours); at != std::string::npos)
            name.replace(at, ours.size(), theirs);
    return name;
}

Matrix withEvenColumnsFirst(const Matrix& matrix) {
    Matrix sorted(matrix.rows(), matrix.cols());
    for (Eigen::Index column = 0; column < matrix.cols(); ++column)
        sorted.col(column / 2 + column % 2 * ((matrix.cols() + 1) / 2)) = matrix.col(column);
    return sorted;
}

} // namespace

std::vector<Parameter> asMarian(const Trainer& trainer) {
    std::vector<Parameter> tensors;
    for (Parameter tensor : trainer.checkpoint()) {
        const std::string& name = tensor.name = marianNameOf(tensor.name);
        const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
        // Weights are outputs × inputs.
        const bool writesStream = has("out_proj") || has("fc2") || has("layer_norm");
        if (writesStream && !tensor.isVector)
            tensor.value = withEvenColumnsFirst(tensor.value.transpose()).transpose();
        else if (writesStream || !tensor.isVector)
            tensor.value = withEvenColumnsFirst(tensor.value);
        tensor.isVector = tensor.isVector && name != "final_logits_bias";
        tensors.push_back(std::move(tensor));
    }
    const TrainingSettings& settings = trainer.settings();
    Matrix waves =
        withEvenColumnsFirst(sinusoidalPositions(trainer.data().maxTokens, settings.width).cast<float>());
    if (!settings.positions)
        waves.setZero();
    for (const std::string side : {"encoder", "decoder"})
        tensors.push_back({"model." + side + ".embed_positions.weight", waves});
    return tensors;
}

} // namespace attnlab
