#include "core/formats/attend_file.h"
#include "core/model/beam_search.h"
#include "core/model/effects.h"
#include "core/trace/explain.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using Catch::Contains;
using test::gap;
using test::modelNamed;

namespace {

constexpr Site patchedLogits{Kind::Decoder, Stage::Logits};

std::vector<float> numbersOf(const Vector& row) {
    return {row.begin(), row.end()};
}

/// As in training/patch_fixtures.py.
std::vector<Patch> threeEdits(const Trace& plain, Site site) {
    return {{site, 1, numbersOf(Vector::LinSpaced(plain.row(site, 0).size(), -1, 1))},
            {.site = site, .scale = 0.5F},
            {.site = site, .row = 2, .scale = 0}};
}

} // namespace

TEST_CASE("A patch of any site gives the logits that a hook gives in PyTorch", "[patch]") {
    const std::string name = GENERATE("en-fr-pocket", "en-fr-attention");
    const std::string stem = "tests/fixtures/patches/" + name;
    const nlohmann::json facts = test::readJson(stem + ".json");
    Request request{.sourceIds = facts.at("source").get<std::vector<int>>(),
                    .targetIds = facts.at("target").get<std::vector<int>>()};
    const TracePtr plain = modelNamed(name)->run(request);
    const auto logitsAfterPatching = [&](Site site) {
        request.intervention.patches = threeEdits(*plain, site);
        return modelNamed(name)->run(request)->matrix(patchedLogits);
    };
    // All but Probabilities.
    CHECK(test::checkAgainstFixture(logitsAfterPatching, stem + ".safetensors").size() ==
          test::sitesOf(*plain).size() - 1);
}

TEST_CASE("A patch acts on a decoder that writes token by token as it does on the whole trace", "[patch]") {
    const std::string name = GENERATE("en-fr-pocket", "en-fr-attention", "t5-gated", "llama");
    const ModelPtr model = modelNamed(name);
    Request request{.sourceIds = {{7, 9, 5}}, .generate = 4};
    // Forced, so that no edit can end the output before the rows that it edits.
    request.intervention.words = {{0, 10}, {1, 11}, {2, 12}, {3, 13}};
    const TracePtr plain = model->run(request);
    for (const Site site : test::sitesOf(*plain)) {
        if (site.stage == Stage::Probabilities || site.layer > 0 || site.head > 1)
            continue;
        INFO(name << ' ' << test::describe(site));
        request.intervention.patches = threeEdits(*plain, site);
        request.intervention.patches.push_back({.site = site, .row = 3, .scale = -2});
        CHECK(beamSearch(*model, request, 1).nodes.back().logProbability ==
              Approx(outputLogProbability(*model->run(request))).margin(1e-4));
    }
}

TEST_CASE("Patching in another sentence's handover makes a plain GRU translate that one", "[patch]") {
    const ModelPtr model = modelNamed("en-fr-seq2seq");
    const Site handover{Kind::Decoder, Stage::Handover};
    const TracePtr other = model->run({.text = "I am a student."});
    const Patch swap{.site = handover, .values = numbersOf(other->row(handover, 0))};
    CHECK(model->run({.text = "She has a red car."})->output() != other->output());
    CHECK(model->run({.text = "She has a red car.", .intervention = {.patches = {swap}}})->output() ==
          other->output());
}

TEST_CASE("The manual's patch gives one sentence another's word", "[patch]") {
    const ModelPtr model = modelNamed("en-fr-pocket");
    const Site encoded{Kind::Encoder, Stage::FeedForwardNorm};
    const Vector black = model->run({.text = "she has a black car"})->row(encoded, 3);
    const Patch patch{.site = encoded, .row = 3, .values = {black.begin(), black.end()}};
    CHECK(model->run({.text = "she has a red car", .intervention = {.patches = {patch}}})->output() ==
          "elle a une voiture noire");
}

TEST_CASE("Heads that share their values share a patch of them", "[patch]") {
    const ModelPtr model = modelNamed("llama");
    const int sharing = model->info().heads / model->info().keyHeads;
    REQUIRE(sharing > 1);
    Intervention muted;
    for (int head = sharing; head < 2 * sharing; ++head)
        muted.mutedHeads.insert({Kind::Decoder, 0, head});
    const Patch zeroed{.site = {Kind::Decoder, Stage::Value, 0, sharing + 1}, .scale = 0};
    const auto runWith = [&](const Intervention& whatIf) {
        return model->run({.sourceIds = {{7, 9, 5}}, .intervention = whatIf});
    };
    const TracePtr patched = runWith({.patches = {zeroed}});
    CHECK(patched->matrix(patchedLogits) == runWith(muted)->matrix(patchedLogits));
    CHECK(gap(patched->matrix(patchedLogits), runWith({})->matrix(patchedLogits)) > 1e-3);
    CHECK(explain(*patched, {{Kind::Decoder, Stage::Value, 0, sharing}}).operation == Operation::WhatIf);
}

TEST_CASE("An explanation says what a patch did", "[patch]") {
    const Site products{Kind::Encoder, Stage::Products};
    const PreciseMatrix X{{1, 2}, {3, 4}, {5, 6}, {7, 8}};
    const TracePtr trace =
        traceOf({.Q = X, .K = X, .V = X}, {.patches = {{products, 0, {9, 8, 7, 6}},
                                                       {.site = products, .row = 1, .scale = 0},
                                                       {.site = products, .row = 2, .scale = 2}}});
    const auto at = [&](int row) { return explain(*trace, {products, row, 1}); };
    CHECK_THAT(at(0).summary.english(), Contains("replaced"));
    CHECK(at(0).result == 8);
    CHECK_THAT(at(1).summary.english(), Contains("zeroed"));
    CHECK_THAT(at(2).summary.english(), Contains("λ = 2"));
    CHECK(at(2).formula == "λ × (q·k)");
    CHECK(at(2).working.back().arithmetic == "2 × (39)");
    CHECK(at(2).result == 78);
    CHECK(at(3).formula == "q·k");
}

TEST_CASE("A patch that doesn't fit is refused, with the cause", "[patch]") {
    const auto runWith = [](const Patch& patch) {
        return modelNamed("en-fr-pocket")
            ->run({.text = "she has a car",
                   .target = "elle a une voiture",
                   .intervention = {.patches = {patch}}});
    };
    const Site query{Kind::Encoder, Stage::Query};
    CHECK_THROWS_WITH(runWith({query, 0, {1, 2, 3}}), Contains("has 3 numbers") && Contains("needs 4"));
    CHECK_THROWS_WITH(runWith({query, 0, {1, 2, 3, 4, 5}}), Contains("has 5 numbers"));
    CHECK_THROWS_WITH(runWith({query, 0, {1, 2, 3, NAN}}), Contains("not finite"));
    CHECK_THROWS_WITH(runWith({.site = query, .scale = INFINITY}), Contains("not finite"));
    CHECK_THROWS_WITH(runWith({{Kind::Encoder, Stage::Query, 0, 2}}), Contains("no head 2"));
    CHECK_THROWS_WITH(runWith({{Kind::Encoder, Stage::State}}), Contains("no stage"));
    CHECK_THROWS_WITH(runWith({{Kind::Decoder, Stage::Probabilities}}), Contains("logits"));

    const Site weights{Kind::Decoder, Stage::Weights};
    CHECK_THROWS_WITH(runWith({weights, 2, {1, 0}}), Contains("needs 3"));
    CHECK(runWith({weights, 2, {0, 1, 0}})->row(weights, 2) == Vector{{0, 1, 0, 0, 0}});
    CHECK(runWith({.site = query, .row = 99, .scale = 0})->matrix(query) == runWith({query})->matrix(query));
}
