#include "core/model/beam_search.h"
#include "core/model/effects.h"
#include "tests/core/model_support.h"

#include <future>

using namespace attnlab;
using Catch::Contains;
using test::gap;
using test::modelNamed;

namespace {

const std::string onions = "我喜欢吃洋葱。";
constexpr Site logitsSite{Kind::Decoder, Stage::Logits};

TracePtr transformerWith(const Intervention& whatIf, const std::string& text = onions) {
    return modelNamed("zh-en-transformer")
        ->run({.text = text, .target = "i like to eat onions.", .intervention = whatIf});
}

} // namespace

TEST_CASE("Without positions, shuffling the input shuffles the encoder's rows", "[what-if]") {
    const Site last{Kind::Encoder, Stage::FeedForwardNorm, 1};
    const auto gapAfterSwap = [&](const Intervention& whatIf) {
        Matrix swapped = transformerWith(whatIf, "你爱我")->matrix(last);
        swapped.row(0).swap(swapped.row(2));
        return gap(swapped, transformerWith(whatIf, "我爱你")->matrix(last));
    };
    const Intervention blind{.withoutEncoderPositions = true};
    CHECK(gapAfterSwap(blind) < 1e-5);
    CHECK(gapAfterSwap({}) > 0.1);
    CHECK(gap(transformerWith(blind, "你爱我")->matrix(logitsSite),
              transformerWith(blind, "我爱你")->matrix(logitsSite)) < 1e-4);

    const TracePtr trace = transformerWith({.withoutDecoderPositions = true});
    CHECK(trace->matrix({Kind::Decoder, Stage::Position}).isZero(0));
    CHECK(!trace->matrix({Kind::Encoder, Stage::Position}).isZero());
}

TEST_CASE("A later target word changes no earlier row, unless the mask is wrong", "[what-if]") {
    const auto earlierChange = [](const std::string& name, Masking masking) {
        const auto logits = [&](int word) -> Matrix {
            const Request request{
                .text = "tom", .targetIds = {{10, 11, word}}, .intervention = {.masking = masking}};
            return modelNamed(name)->run(request)->matrix(logitsSite).topRows(3);
        };
        return gap(logits(12), logits(13));
    };
    for (const std::string& name : test::bundledNames())
        CHECK(earlierChange(name, Masking::Causal) == 0);
    for (const Masking wrong : {Masking::None, Masking::ZeroScore, Masking::ZeroAfterSoftmax})
        CHECK(earlierChange("zh-en-transformer", wrong) > 1e-4);

    const Site weights{Kind::Decoder, Stage::Weights};
    CHECK(transformerWith({})->matrix(weights)(0, 0) == 1);
    CHECK(transformerWith({.masking = Masking::ZeroScore})->matrix(weights)(0, 1) > 0);
    CHECK(transformerWith({.masking = Masking::ZeroAfterSoftmax})->matrix(weights).row(0).sum() < 1);
}

TEST_CASE("Under any what-if, the words written are those that the trace shows as likeliest", "[what-if]") {
    const Head cross{Kind::Cross};
    const Head self{Kind::Decoder, 1, 2};
    const auto [name, whatIf] = GENERATE_COPY(table<std::string, Intervention>({
        {"zh-en-attention", {.weights = {{cross}}}},
        {"zh-en-attention", {.scores = {{cross, 2, 0, 30}}, .zeroHandover = true}},
        {"zh-en-attention", {.mutedHeads = {cross}}},
        {"zh-en-attention", {.withoutScale = true}},
        {"zh-en-transformer", {.mutedHeads = {cross, self}, .withoutScale = true}},
        {"zh-en-transformer", {.scores = {{self, 3, 1, 30}, {self, 1, 3, 30}}, .weights = {{self, {}, 2}}}},
        {"zh-en-transformer", {.weights = {{self}}, .withoutDecoderPositions = true}},
        {"zh-en-transformer", {.cutResiduals = {{Kind::Cross, Stage::AttentionResidual}}}},
    }));
    const TracePtr trace = modelNamed(name)->run({.text = onions, .intervention = whatIf});
    REQUIRE(trace->written().size() == trace->queries(Kind::Decoder).size());
    for (int row = 0; row < std::ssize(trace->written()); ++row)
        CHECK(trace->candidates(row, 1).front().token == trace->written()[row]);
    const TracePtr plain = modelNamed(name)->run({.text = onions});
    CHECK(gap(trace->matrix(logitsSite), plain->matrix(logitsSite)) > 1e-3);
}

TEST_CASE("Each what-if changes what it says", "[what-if]") {
    const Head head{Kind::Cross, 1, 2};
    const auto stage = [&](const Intervention& whatIf, Stage which) {
        return transformerWith(whatIf)->matrix(siteOf(head, which));
    };
    CHECK(stage({.mutedHeads = {head}}, Stage::HeadOutput).isZero(0));
    CHECK(stage({.mutedHeads = {head}}, Stage::Weights) == stage({}, Stage::Weights));
    CHECK(stage({.scores = {{head, 1, 4, 50}, {head, 99, 0, 1}}}, Stage::Weights)(1, 4) == Approx(1));
    CHECK(stage({.weights = {{head}}}, Stage::Weights).isConstant(1.0F / 8));
    CHECK(stage({.weights = {{head, 3, 5}}}, Stage::HeadOutput).row(3) == stage({}, Stage::Value).row(5));
    CHECK(stage({.withoutScale = true}, Stage::Scores) == stage({.withoutScale = true}, Stage::Products));
    CHECK(transformerWith({.withoutScale = true})->scale(Kind::Cross) == 1);

    const Site residual{Kind::Encoder, Stage::FeedForwardResidual, 1};
    const TracePtr cut = transformerWith({.cutResiduals = {residual}});
    CHECK(cut->matrix(residual) == cut->matrix({Kind::Encoder, Stage::FeedForwardOutput, 1}));

    const auto odds = [](float temperature) {
        const std::vector<Candidate> best = transformerWith({.temperature = temperature})->candidates(1, 2);
        return best[0].probability / best[1].probability;
    };
    CHECK(odds(2) == Approx(std::sqrt(odds(1))).epsilon(1e-4));
    CHECK(transformerWith({.temperature = 1e-40F})->candidates(1, 1).front().probability == 1);
}

TEST_CASE("With its handover zeroed, a plain GRU knows nothing of the source", "[what-if]") {
    const Intervention blind{.mutedHeads = {{Kind::Cross}}, .zeroHandover = true};
    const ModelPtr model = modelNamed("zh-en-attention");
    CHECK(model->run({.text = onions, .generate = 4, .intervention = blind})->matrix(logitsSite) ==
          model->run({.text = "他是谁", .generate = 4, .intervention = blind})->matrix(logitsSite));
}

TEST_CASE("A forced word is written, and decoding goes on from it", "[what-if]") {
    const ModelPtr model = modelNamed(GENERATE("zh-en-attention", "zh-en-transformer"));
    const int we = model->targetTokenizer().encode("we").front().id;
    const TracePtr trace = model->run({.text = onions, .intervention = {.words = {{0, we}, {99, -1}}}});
    CHECK_THAT(trace->output(), Catch::StartsWith("we "));
    for (int row = 1; row < std::ssize(trace->written()); ++row)
        CHECK(trace->candidates(row, 1).front().token == trace->written()[row]);
    CHECK(model->run({.text = onions, .intervention = {.words = {{1, 2}}}})->output() == "i");
    CHECK(model->run({.text = onions, .generate = 2})->output() == "i like");
    for (const Candidate& candidate : trace->candidates(0, 1'000'000))
        if (candidate.token.special)
            CHECK(candidate.token.text == "⟨/s⟩");
}

TEST_CASE("A what-if that makes no sense is refused", "[what-if]") {
    CHECK_THROWS_WITH(transformerWith({.mutedHeads = {{Kind::Encoder, 0, 4}}}), Contains("no head 4"));
    CHECK_THROWS_WITH(transformerWith({.scores = {{{}, 0, 0, NAN}}}), Contains("score"));
    CHECK_THROWS_WITH(transformerWith({.words = {{0, 1 << 30}}}), Contains("no token"));
    CHECK_THROWS_WITH(transformerWith({.temperature = 0}), Contains("temperature"));
}

TEST_CASE("Runs can be cancelled, and can share a model", "[what-if]") {
    const ModelPtr model = loadModel(test::folderOf("zh-en-transformer"));
    int polls = 0;
    CHECK_THROWS_AS(model->run({.text = onions}, [&] { return ++polls > 100; }), Cancelled);
    const auto logits = [&] { return model->run({.text = onions})->matrix(logitsSite); };
    std::future<Matrix> other = std::async(std::launch::async, logits);
    const Matrix own = logits();
    CHECK(own == other.get());
}

TEST_CASE("Beam search scores its paths as forced runs do", "[beam]") {
    const ModelPtr model = modelNamed(GENERATE("zh-en-attention", "zh-en-transformer"));
    const std::string text = "他昨天为什么没有来？";
    CHECK(beamSearch(*model, {.text = text}, 1).results.at(0).text == model->run({.text = text})->output());

    const BeamTree tree = beamSearch(*model, {.text = text}, 3);
    REQUIRE(tree.results.size() == 3);
    CHECK(std::ranges::is_sorted(tree.results, std::greater(), &BeamResult::score));
    for (const BeamResult& result : tree.results) {
        REQUIRE(tree.nodes[result.node].ends);
        std::vector<int> ids;
        for (int node = tree.nodes[result.node].parent; node >= 0; node = tree.nodes[node].parent) {
            CHECK(tree.nodes[node].kept);
            ids.insert(ids.begin(), tree.nodes[node].token.id);
        }
        const TracePtr forced = model->run({.text = text, .targetIds = ids});
        CHECK(forced->output() == result.text);
        CHECK(outputLogProbability(*forced) == Approx(tree.nodes[result.node].logProbability).margin(1e-3));
    }
    for (std::size_t i = 1; i < tree.nodes.size(); ++i)
        if (tree.nodes[i].step == tree.nodes[i - 1].step)
            CHECK(tree.nodes[i].logProbability <= tree.nodes[i - 1].logProbability);
    CHECK_THROWS_WITH(beamSearch(*model, {.text = text}, 0), Contains("width"));
}
