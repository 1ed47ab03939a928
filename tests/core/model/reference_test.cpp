// The fast path against plain arithmetic in double, which shares no code with it.

#include "core/math/attention.h"
#include "core/reference/transformer.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using test::gap;
using test::modelNamed;

namespace {

reference::Transformer referenceFor(const std::string& name) {
    const ModelInfo& info = modelNamed(name)->info();
    reference::Transformer model{.layers = info.encoderLayers, .heads = info.heads};
    for (const auto& [tensor, stored] : readSafetensors(test::folderOf(name) / "model.safetensors"))
        model.learned[tensor] = test::matrixOf(stored).cast<double>();
    return model;
}

/// None of them special.
std::vector<int> randomWords(const Tokenizer& tokenizer, int count, std::mt19937& random) {
    constexpr int specials = 4;
    std::vector<int> ids(count);
    std::ranges::generate(
        ids, [&] { return specials + static_cast<int>(random() % (tokenizer.size() - specials)); });
    return ids;
}

Attended<double> plainAttention(const PreciseMatrix& Q, const PreciseMatrix& K, const PreciseMatrix& V,
                                bool causal) {
    Attended<double> result{.scores = Q * K.transpose() / std::sqrt(K.cols())};
    if (causal)
        result.scores.triangularView<Eigen::StrictlyUpper>().setConstant(-INFINITY);
    result.weights = result.scores.unaryExpr([](double x) { return std::exp(x); });
    for (auto row : result.weights.rowwise())
        row /= row.sum();
    result.output = result.weights * V;
    return result;
}

} // namespace

TEST_CASE("The bundled Transformers compute what the reference does", "[reference]") {
    const std::string name =
        GENERATE("zh-en-transformer", "en-fr-transformer", "zh-en-pocket", "en-fr-pocket", "en-zh-pocket");
    const ModelPtr model = modelNamed(name);
    const reference::Transformer plain = referenceFor(name);
    const int longest = std::min(model->info().maxTokens - 1, 40);
    constexpr int start = 1, end = 2, mostWritten = 7;
    std::mt19937 random(11);
    for (const int length : {1, 3, 5, longest}) {
        CAPTURE(name, length);
        std::vector<int> source = randomWords(model->sourceTokenizer(), length, random);
        source.push_back(end);
        std::vector<int> target = randomWords(model->targetTokenizer(), longest + 1 - length, random);
        const TracePtr forced = model->run({.sourceIds = source, .targetIds = target});
        target.insert(target.begin(), start);

        const reference::Matrix memory = reference::encode(plain, source);
        CHECK(gap(forced->matrix({Kind::Encoder, Stage::FeedForwardNorm, plain.layers - 1}),
                  memory.cast<float>()) < 2e-5);
        CHECK(gap(forced->matrix({Kind::Decoder, Stage::Probabilities}),
                  reference::decode(plain, memory, target).cast<float>()) < 2e-5);

        std::vector<int> written =
            test::tokenIds(model->run({.sourceIds = source, .generate = mostWritten})->written());
        std::erase(written, end);
        CHECK(written == reference::translate(plain, source, mostWritten));
    }
}

TEST_CASE("The textbook's equations give what the models and core/math compute", "[reference]") {
    TracePtr trace = modelNamed("zh-en-attention")->run({.text = "我喜欢吃洋葱"});
    const auto precise = [&](Site site) -> PreciseMatrix { return trace->matrix(site).cast<double>(); };
    const PreciseMatrix W = trace->model()->parameter({Kind::Cross, Stage::Query}).cast<double>();
    const PreciseMatrix H = precise({Kind::Encoder, Stage::State});
    const Attended<double> luong = plainAttention(precise({Kind::Decoder, Stage::State}) * W, H, H, false);
    CHECK(gap(trace->matrix({Kind::Cross, Stage::Weights}), luong.weights.cast<float>()) < 1e-6);
    CHECK(gap(trace->matrix({Kind::Cross, Stage::HeadOutput}), luong.output.cast<float>()) < 1e-6);

    trace = modelNamed("zh-en-transformer")->run({.text = "我喜欢吃洋葱"});
    const auto of = [&](Stage stage) { return trace->matrix({Kind::Decoder, stage, 1, 3}); };
    const Matrix Q = of(Stage::Query), K = of(Stage::Key), V = of(Stage::Value);
    const Attended<double> head = plainAttention(Q.cast<double>(), K.cast<double>(), V.cast<double>(), true);
    CHECK(gap(of(Stage::Scores), head.scores.cast<float>()) < 1e-5);
    CHECK(gap(of(Stage::HeadOutput), head.output.cast<float>()) < 1e-5);
    CHECK(gap(attention(Q, K, V, {.causal = true}).output, head.output.cast<float>()) < 1e-5);
}
