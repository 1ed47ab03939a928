#pragma once

#include "core/model/network.h"

namespace attnlab {

struct RecurrentLayers {
    Tensor sourceEmbedding;
    Tensor targetEmbedding;
    Gru encoder;
    Gru decoder;
    std::optional<Linear> score; ///< Luong's W; absent without attention.
    Linear combine;
    Linear output;
};

/// A one-way GRU encoder and decoder, with or without Luong's attention.
class RecurrentNetwork final : public Network {
public:
    RecurrentNetwork(ModelInfo info, Vocabulary vocabulary, RecurrentLayers layers)
        : Network(std::move(info), std::move(vocabulary)), layers_(std::move(layers)) {}

    void encode(Pass& pass, const std::vector<Token>& tokens) const override;
    void decode(Pass& pass, std::span<const int> ids) const override;
    Matrix parameter(Site site) const override;

private:
    RecurrentLayers layers_;
};

} // namespace attnlab
