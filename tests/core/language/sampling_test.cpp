#include "core/model/language/sampling.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using Catch::Contains;
using nlohmann::json;

TEST_CASE("Temperature, top-k and top-p agree with transformers' logits warpers", "[sampling]") {
    const json facts = test::readJson("tests/fixtures/language/sampling.json");
    std::vector<float> logits = facts["logits"];
    REQUIRE(facts["cases"].size() >= 10);
    for (const json& one : facts["cases"]) {
        INFO(one["temperature"] << ' ' << one["k"] << ' ' << one["p"]);
        const std::vector<Chance> chances = chancesOf(Eigen::Map<Vector>(logits.data(), std::ssize(logits)),
                                                      {one["temperature"], one["k"], one["p"]});
        const std::vector<double> expected = one["probabilities"];
        CHECK(std::ssize(chances) == std::ranges::count_if(expected, [](double share) { return share > 0; }));
        CHECK(std::ranges::is_sorted(chances, std::greater(), &Chance::probability));
        for (const Chance& chance : chances)
            CHECK(chance.probability == Approx(expected[chance.id]).margin(1e-9));
    }
}

TEST_CASE("A seed's numbers are those of the standard's engine", "[sampling]") {
    // The C++ standard gives the 10,000th output for the seed 5489.
    RandomNumbers numbers(5489);
    for (int i = 1; i < 10000; ++i)
        numbers.next();
    CHECK(numbers.next() == Approx(9981545732273789042.0 / 18446744073709551616.0).epsilon(1e-15));
}

TEST_CASE("A token is drawn as often as its piece is wide", "[sampling]") {
    const std::vector<Chance> chances{{4, 0.5}, {2, 0.25}, {9, 0.25}};
    CHECK(std::vector{landsOn(chances, 0), landsOn(chances, 0.49), landsOn(chances, 0.5),
                      landsOn(chances, 0.75), landsOn(chances, 1)} == std::vector{0, 0, 1, 2, 2});
    RandomNumbers numbers(1);
    std::array<double, 3> counts{};
    for (int i = 0; i < 20000; ++i)
        ++counts[landsOn(chances, numbers.next())];
    for (int i = 0; i < 3; ++i)
        CHECK(counts[i] / 20000 == Approx(chances[i].probability).margin(0.015));
}

TEST_CASE("Sampled text repeats with its seed, and is greedy at top-k = 1", "[sampling]") {
    const ModelPtr model = test::modelNamed("gpt2");
    const Request request{.text = "a red car.", .generate = 4};
    const json greedy = test::readJson(test::folderOf("gpt2") / "expected.json")["written"];
    std::set<std::vector<int>> outputs;
    for (int seed = 0; seed < 5; ++seed) {
        CHECK(json(sampledOutput(*model, request, {.topK = 1}, seed)) == greedy);
        CHECK(sampledOutput(*model, request, {}, seed) == sampledOutput(*model, request, {}, seed));
        outputs.insert(sampledOutput(*model, request, {}, seed));
    }
    CHECK(outputs.size() > 1);
}

TEST_CASE("Sampling names a setting that it can't use", "[sampling]") {
    const Vector logits{{1, 2, -INFINITY}};
    CHECK(chancesOf(logits, {}).size() == 2);
    CHECK_THROWS_WITH(chancesOf(logits, {.temperature = 0}), Contains("temperature"));
    CHECK_THROWS_WITH(chancesOf(logits, {.topK = -1}), Contains("Top-k"));
    CHECK_THROWS_WITH(chancesOf(logits, {.topP = 1.5}), Contains("Top-p"));
    CHECK_THROWS_WITH(chancesOf(Vector{{1, NAN}}, {}), Contains("not finite"));
}
