// A whole Transformer, from the bottom up. The § numbers are the paper's.
//
// Everything here is a matrix with one row for each token. Only attention lets rows see each other; every
// other operation treats each row alone, and all rows alike.

#include "core/reference/transformer.h"

#include <cmath>

namespace attnlab::reference {
namespace {

constexpr int startToken = 1;
constexpr int endToken = 2;

// y = xWᵀ + b. PyTorch stores W with one row for each output, hence the transpose.
Matrix linear(const Transformer& model, const std::string& name, const Matrix& x) {
    return (x * model.learned.at(name + ".weight").transpose()).rowwise() +
           model.learned.at(name + ".bias").row(0);
}

// Makes each row positive, with a sum of 1. Taking the row's largest away first changes nothing in the
// result, and keeps exp from overflowing.
Matrix softmax(const Matrix& scores) {
    const Matrix exponentials =
        (scores.colwise() - scores.rowwise().maxCoeff()).unaryExpr([](double x) { return std::exp(x); });
    return exponentials.array().colwise() / exponentials.rowwise().sum().array();
}

// §3.1. Each sublayer only proposes a change, which is added to its input: the residual connection, along
// which gradients reach the first layers. The norm then gives each token's numbers a mean of 0 and a
// spread of 1, before a learned scale and shift, so that sizes don't drift from layer to layer.
Matrix addAndNorm(const Transformer& model, const std::string& name, const Matrix& x, const Matrix& change) {
    Matrix y = x + change;
    for (auto token : y.rowwise()) {
        token.array() -= token.mean();
        token /= std::sqrt(token.array().square().mean() + 1e-5);
        token = token.cwiseProduct(model.learned.at(name + ".norm.weight")) +
                model.learned.at(name + ".norm.bias");
    }
    return y;
}

// §3.2.1. Attention(Q, K, V) = softmax(QKᵀ / √dₖ) V.
Matrix attention(const Matrix& Q, const Matrix& K, const Matrix& V, bool causal) {
    // scores(i, j) is how well query i matches key j. A sum of dₖ products grows as √dₖ, and without the
    // division softmax would give nearly everything to one key, where it has no gradient to learn by.
    Matrix scores = Q * K.transpose() / std::sqrt(static_cast<double>(K.cols()));

    // §3.2.3. A decoder must not see the words that it is to predict. The mask goes in before softmax:
    // exp(−∞) is 0, so the weights of the other keys still sum to 1.
    if (causal)
        scores.triangularView<Eigen::StrictlyUpper>().setConstant(-INFINITY);

    // Each query takes away a blend of the values, in the proportions of its weights.
    return softmax(scores) * V;
}

// §3.2.2. One softmax can look for only one thing, so several heads look side by side, each with its own
// share of the columns of Q, K and V. The queries come from `asking`; keys and values from `answering`.
Matrix multiHeadAttention(const Transformer& model, const std::string& name, const Matrix& asking,
                          const Matrix& answering, bool causal) {
    const Matrix Q = linear(model, name + ".query", asking);
    const Matrix K = linear(model, name + ".key", answering);
    const Matrix V = linear(model, name + ".value", answering);

    const Eigen::Index dk = Q.cols() / model.heads;
    Matrix joined(Q.rows(), Q.cols());
    for (Eigen::Index first = 0; first < Q.cols(); first += dk)
        joined.middleCols(first, dk) =
            attention(Q.middleCols(first, dk), K.middleCols(first, dk), V.middleCols(first, dk), causal);

    // Wᴼ mixes what the heads found.
    return linear(model, name + ".output", joined);
}

// §3.3. Attention only blends. This computes: it widens each token, cuts off the negatives (ReLU), and
// narrows it again. Without the ReLU between them, the two linear maps would amount to one.
Matrix feedForward(const Transformer& model, const std::string& name, const Matrix& x) {
    return linear(model, name + ".narrow", linear(model, name + ".widen", x).cwiseMax(0));
}

// §3.4 and §3.5. A token's vector is its row of a learned table. Attention can't tell one order of its keys
// from another, so each position adds a vector of its own: pairs of a sine and a cosine, like the hands of
// clocks that turn ever more slowly.
Matrix embed(const Matrix& table, const std::vector<int>& ids) {
    const auto d = static_cast<double>(table.cols());
    Matrix x = table(ids, Eigen::all) * std::sqrt(d);
    for (Eigen::Index position = 0; position < x.rows(); ++position) {
        for (Eigen::Index column = 0; column < x.cols(); column += 2) {
            const double angle =
                static_cast<double>(position) / std::pow(10000, static_cast<double>(column) / d);
            x(position, column) += std::sin(angle);
            x(position, column + 1) += std::cos(angle);
        }
    }
    return x;
}

} // namespace

// §3.1. An encoder layer has two sublayers. In self-attention the sentence both asks and answers.
Matrix encode(const Transformer& model, const std::vector<int>& source) {
    Matrix x = embed(model.learned.at("source_embedding.weight"), source);
    for (int layer = 0; layer < model.layers; ++layer) {
        const std::string self = "encoder." + std::to_string(layer) + ".self_attention";
        const std::string feed = "encoder." + std::to_string(layer) + ".feed_forward";
        x = addAndNorm(model, self, x, multiHeadAttention(model, self, x, x, false));
        x = addAndNorm(model, feed, x, feedForward(model, feed, x));
    }
    return x;
}

// A decoder layer has three. The middle one, cross-attention, is the only place where the source gets in:
// what is written so far asks, and the encoder's output answers.
Matrix decode(const Transformer& model, const Matrix& memory, const std::vector<int>& written) {
    const Matrix& table = model.learned.at("target_embedding.weight");
    Matrix y = embed(table, written);
    for (int layer = 0; layer < model.layers; ++layer) {
        const std::string self = "decoder." + std::to_string(layer) + ".self_attention";
        const std::string cross = "decoder." + std::to_string(layer) + ".cross_attention";
        const std::string feed = "decoder." + std::to_string(layer) + ".feed_forward";
        y = addAndNorm(model, self, y, multiHeadAttention(model, self, y, y, true));
        y = addAndNorm(model, cross, y, multiHeadAttention(model, cross, y, memory, false));
        y = addAndNorm(model, feed, y, feedForward(model, feed, y));
    }
    // §3.4. A word's score, its logit, is how well the result matches that word's own embedding.
    const Matrix logits = (y * table.transpose()).rowwise() + model.learned.at("output_bias").row(0);
    return softmax(logits);
}

// Greedy decoding: write the likeliest word, and feed it back in. This runs the decoder over all the words
// each time. Thanks to the mask the earlier rows never change, so a fast model keeps their keys and values
// instead: the KV cache.
std::vector<int> translate(const Transformer& model, const std::vector<int>& source, int mostTokens) {
    const Matrix memory = encode(model, source);
    std::vector<int> written{startToken};
    while (std::ssize(written) <= mostTokens) {
        int likeliest = 0;
        decode(model, memory, written).bottomRows<1>().maxCoeff(&likeliest);
        if (likeliest == endToken)
            break;
        written.push_back(likeliest);
    }
    return {written.begin() + 1, written.end()};
}

} // namespace attnlab::reference
