#include "core/model/transformer.h"

#include "core/math/attention.h"

namespace attnlab {

void Transformer::encode(Pass& pass, const std::vector<Token>& tokens) const {
    std::vector<int> segments;
    for (const Token& token : tokens)
        segments.push_back(token.segment);
    const Site memory = runStack(pass, Kind::Encoder, embed(pass, Kind::Encoder, idsOf(tokens), segments));

    for (int layer = 0; const Block& block : layers_.decoder.blocks) {
        pass.linear({Kind::Cross, Stage::Key, layer}, memory, block.cross->key);
        pass.linear({Kind::Cross, Stage::Value, layer}, memory, block.cross->value);
        ++layer;
    }
    if (layers_.decoder.blocks.empty())
        predict(pass, memory);
}

void Transformer::decode(Pass& pass, std::span<const int> ids) const {
    predict(pass, runStack(pass, Kind::Decoder, embed(pass, Kind::Decoder, ids, {})));
}

Site Transformer::embed(Pass& pass, Kind kind, std::span<const int> ids,
                        std::span<const int> segments) const {
    if (layers_.patches)
        return embedPatches(pass, *layers_.patches);
    const Stack& stack = stackOf(kind);
    std::vector<Site> terms{pass.lookUp({kind, Stage::Embedding}, stack.embedding, ids)};
    if (stack.positions)
        terms.push_back(position(pass, kind, ids));
    if (stack.segments)
        terms.push_back(pass.lookUp({kind, Stage::Segment}, stack.segments, segments));
    if (!stack.inputNorm)
        return pass.sum({kind, Stage::Input}, terms, layers_.embeddingScale);
    const Site sum = pass.sum({kind, Stage::EmbeddingSum}, terms, layers_.embeddingScale);
    return pass.normalise({kind, Stage::Input}, sum, *stack.inputNorm);
}

Site Transformer::position(Pass& pass, Kind kind, std::span<const int> ids) const {
    const Site site{kind, Stage::Position};
    const Tensor& table = stackOf(kind).positions;
    std::vector<int> rows;
    int next =
        layers_.positionsAfter ? *layers_.positionsAfter + 1 : layers_.firstPositionRow + pass.firstRow();
    for (const int id : ids)
        rows.push_back(id == layers_.positionsAfter ? id : next++);
    if (info().positions == PositionScheme::Sinusoidal)
        return pass.record(site, table.pickRows(rows), recipe::Sinusoids{layers_.sinusoids});
    return pass.lookUp(site, table, rows);
}

Site Transformer::runStack(Pass& pass, Kind kind, Site x) const {
    const Stack& stack = stackOf(kind);
    for (int layer = 0; const Block& block : stack.blocks) {
        const Site input = x;
        x = attentionSublayer(pass, kind, layer, block.self, x);
        if (block.cross)
            x = attentionSublayer(pass, Kind::Cross, layer, *block.cross, x);
        x = feedForwardSublayer(pass, kind, layer, block.feedForward, layers_.parallel ? input : x, x);
        pass.endLayer(x);
        ++layer;
    }
    return stack.finalNorm ? pass.normalise({kind, Stage::Final}, x, *stack.finalNorm) : x;
}

Site Transformer::attentionSublayer(Pass& pass, Kind kind, int layer, const AttentionLayer& weights,
                                    Site input) const {
    const auto at = [&](Stage stage) { return Site{kind, stage, layer}; };
    Site x = info().preNorm ? pass.normalise(at(Stage::AttentionNorm), input, weights.norm) : input;

    const auto projectAndTurn = [&](Stage stage, Stage unrotated, Stage unnormed, const Linear& projection,
                                    const std::optional<Norm>& norm) {
        const Site straight = at(weights.rotarySpeeds.empty() ? stage : unrotated);
        if (norm)
            pass.normalise(straight, pass.linear(at(unnormed), x, projection), *norm);
        else
            pass.linear(straight, x, projection);
        if (!weights.rotarySpeeds.empty())
            pass.rotate(at(stage), straight, weights.rotarySpeeds);
    };
    projectAndTurn(Stage::Query, Stage::UnrotatedQuery, Stage::UnnormedQuery, weights.query,
                   weights.queryNorm);
    AttentionRule rule{.causal = kind == Kind::Decoder, .window = weights.window};
    if (layers_.scalesScores)
        rule.scale = static_cast<float>(attentionScale(layers_.scaleWidth.value_or(info().headWidth)));
    if (kind != Kind::Cross) { // Whose keys and values encode() has made.
        projectAndTurn(Stage::Key, Stage::UnrotatedKey, Stage::UnnormedKey, weights.key, weights.keyNorm);
        pass.linear(at(Stage::Value), x, weights.value);
        rule.bias = stackOf(kind).offsetBias;
    }

    x = pass.join(at(Stage::Joined), pass.attend(kind, layer, rule));
    x = pass.linear(at(Stage::AttentionOutput), x, weights.output);
    if (weights.outputNorm)
        x = pass.normalise(at(Stage::AttentionOutputNorm), x, *weights.outputNorm);
    x = pass.residual(at(Stage::AttentionResidual), input, x);
    return info().preNorm ? x : pass.normalise(at(Stage::AttentionNorm), x, weights.norm);
}

Site Transformer::feedForwardSublayer(Pass& pass, Kind kind, int layer, const FeedForwardLayer& weights,
                                      Site input, Site stream) const {
    const auto at = [&](Stage stage) { return Site{kind, stage, layer}; };
    Site x = info().preNorm ? pass.normalise(at(Stage::FeedForwardNorm), input, weights.norm) : input;

    const Site widened = pass.linear(at(Stage::Widened), x, weights.widen);
    if (weights.gate)
        x = pass.activate(at(Stage::Activation), pass.linear(at(Stage::Gate), x, *weights.gate),
                          layers_.activation, widened);
    else
        x = pass.activate(at(Stage::Activation), widened, layers_.activation);

    x = pass.linear(at(Stage::FeedForwardOutput), x, weights.narrow);
    if (weights.outputNorm)
        x = pass.normalise(at(Stage::FeedForwardOutputNorm), x, *weights.outputNorm);
    x = pass.residual(at(Stage::FeedForwardResidual), stream, x);
    return info().preNorm ? x : pass.normalise(at(Stage::FeedForwardNorm), x, weights.norm);
}

void Transformer::predict(Pass& pass, Site x) const {
    if (const std::optional<Classes>& classes = info().classes; classes && layers_.classifier)
        classify(pass, *layers_.classifier, *classes, x);
    if (!layers_.output)
        return;
    const Site final{x.kind, Stage::Final};
    if (const auto& transform = layers_.transform) {
        x = pass.linear({x.kind, Stage::Transformed}, x, transform->linear, transform->activation);
        pass.normalise(final, x, transform->norm);
    } else if (x != final) {
        pass.join(final, {x});
    }
    pass.predictFrom(final, *layers_.output, layers_.outputScale);
}

Matrix Transformer::parameter(Site site) const {
    const Tensor tensor = tensorOf(site);
    if (!tensor)
        throwNoParameter(site);
    return tensor.matrix();
}

Tensor Transformer::tensorOf(Site site) const {
    const Stack& stack = stackOf(site.kind);
    const Kind last = layers_.decoder.blocks.empty() ? Kind::Encoder : Kind::Decoder;
    if (site.kind != Kind::Cross && site == Site{site.kind, Stage::Embedding})
        return stack.embedding;
    if (site.kind != Kind::Cross && site == Site{site.kind, Stage::Position})
        return info().positions == PositionScheme::Learned ? stack.positions : Tensor();
    if (layers_.classifier && hasClassifiedRows(site.stage))
        return layers_.classifier->weightOf(site);
    if (site == Site{Kind::Encoder, Stage::Segment})
        return stack.segments;
    if (site == Site{last, Stage::Transformed} && layers_.transform)
        return layers_.transform->linear.weight;
    if (site == Site{last, Stage::Logits} && layers_.output)
        return layers_.output->weight;
    if (site.layer < 0 || site.layer >= std::ssize(stack.blocks) || site.head < 0 ||
        site.head >= info().heads)
        return {};
    return blockTensorOf(site, stack.blocks[site.layer]);
}

Tensor Transformer::blockTensorOf(Site site, const Block& block) const {
    const bool cross = site.kind == Kind::Cross;
    if (cross && (!block.cross || infoOf(site.stage).place == StageInfo::Place::InFeedForward))
        return {};
    const AttentionLayer& attention = cross ? *block.cross : block.self;
    const auto columnsOf = [&](const Linear& layer, int head) {
        return layer.weight.middleColumns(layer.columnOf(head * info().headWidth), info().headWidth);
    };
    switch (site.stage) {
    case Stage::UnnormedQuery:
    case Stage::UnrotatedQuery:
    case Stage::Query:
        return columnsOf(attention.query, site.head);
    case Stage::UnnormedKey:
    case Stage::UnrotatedKey:
    case Stage::Key:
        return columnsOf(attention.key, info().keyHeadOf(site.head));
    case Stage::Value:
        return columnsOf(attention.value, info().keyHeadOf(site.head));
    case Stage::AttentionOutput:
        return attention.output.weight;
    case Stage::Widened:
        return block.feedForward.widen.weight;
    case Stage::Gate:
        return block.feedForward.gate.value_or(Linear{}).weight;
    case Stage::FeedForwardOutput:
        return block.feedForward.narrow.weight;
    default:
        return {};
    }
}

} // namespace attnlab
