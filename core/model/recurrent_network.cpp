#include "core/model/recurrent_network.h"

#include "core/math/attention.h"

#include <cmath>

namespace attnlab {
namespace {

Site scaledEmbedding(Pass& pass, Kind kind, const Tensor& table, std::span<const int> ids) {
    const Site embedding = pass.lookUp({kind, Stage::Embedding}, table, ids);
    return pass.sum({kind, Stage::Input}, {embedding}, std::sqrt(static_cast<float>(table.columns())));
}

} // namespace

void RecurrentNetwork::encode(Pass& pass, const std::vector<Token>& tokens) const {
    const Site input = scaledEmbedding(pass, Kind::Encoder, layers_.sourceEmbedding, idsOf(tokens));
    const Site states = pass.recur(input, layers_.encoder, std::nullopt);
    pass.lastRow({Kind::Decoder, Stage::Handover}, states);
    if (layers_.score) {
        pass.join({Kind::Cross, Stage::Key}, {states});
        pass.join({Kind::Cross, Stage::Value}, {states});
    }
}

void RecurrentNetwork::decode(Pass& pass, std::span<const int> ids) const {
    const Site input = scaledEmbedding(pass, Kind::Decoder, layers_.targetEmbedding, ids);
    Site x = pass.recur(input, layers_.decoder, Site{Kind::Decoder, Stage::Handover});
    if (layers_.score) {
        pass.linear({Kind::Cross, Stage::Query}, x, *layers_.score);
        const auto scale = static_cast<float>(attentionScale(info().hidden));
        const Site context = pass.attend(Kind::Cross, 0, {.scale = scale}).front();
        x = pass.join({Kind::Cross, Stage::Joined}, {x, context});
    }
    x = pass.linear({Kind::Decoder, Stage::Final}, x, layers_.combine, Nonlinearity::Tanh);
    pass.predictFrom(x, layers_.output);
}

Matrix RecurrentNetwork::parameter(Site site) const {
    if (site == Site{Kind::Encoder, Stage::Embedding})
        return layers_.sourceEmbedding.matrix();
    if (site == Site{Kind::Decoder, Stage::Embedding})
        return layers_.targetEmbedding.matrix();
    if (site == Site{Kind::Cross, Stage::Query} && layers_.score)
        return layers_.score->weight.matrix();
    if (site == Site{Kind::Decoder, Stage::Final})
        return layers_.combine.weight.matrix();
    if (site == Site{Kind::Decoder, Stage::Logits})
        return layers_.output.weight.matrix();
    throwNoParameter(site);
}

} // namespace attnlab
