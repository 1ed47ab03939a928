#include "core/training/toy_tasks.h"
#include "tests/core/training/training_support.h"

#include <set>

using namespace attnlab;
using namespace attnlab::test;

namespace {

Trainer trainedOn(const char* task, const std::function<void(TrainingSettings&)>& change) {
    const DatasetPtr data = toyTask(task);
    TrainingSettings settings = data->defaults;
    change(settings);
    return trained({data, settings});
}

Matrix showcaseWeights(const Trainer& trainer, int layer) {
    return trainer.model()
        ->run(readingRequest(trainer.data().showcase))
        ->matrix({Kind::Decoder, Stage::Weights, layer});
}

TrainingScore unseenScore(const Trainer& trainer) {
    return trainer.evaluate(trainer.data().unseen);
}

} // namespace

TEST_CASE("toy tasks: each is learned with its defaults", "[training]") {
    const auto [task, prompt, answer] = GENERATE(table<const char*, std::string, std::string>(
        {{"reverse", "3 1 4 1 5 9 2 6 =", "6 2 9 5 1 4 1 3"},
         {"sort", "31415926=", "1 1 2 3 4 5 6 9"},
         {"copy", "2 7 1 8 2 8 1 8 =", "2 7 1 8 2 8 1 8"},
         {"induction", "Q W E R T Y U R", "T Y U R T Y U R T Y U R T"}}));
    const Trainer trainer = trainedOn(task, [](auto&) {});
    CHECK(trainer.evaluateByWriting(trainer.data().unseen).accuracy >= 0.99);
    CHECK(trainer.model()->run({.text = prompt, .generate = 30})->output() == answer);
}

TEST_CASE("toy tasks: reversing starts from even guesses, and ends as a mirror", "[training]") {
    const std::uint64_t seed = GENERATE(1, 2, 3);
    const Trainer fresh = trainedOn("reverse", [&](auto& s) { s.seed = seed, s.steps = 0; });
    CHECK(unseenScore(fresh).loss == Approx(std::log(13)).margin(0.4));
    CHECK(showcaseWeights(fresh, 0).row(15).maxCoeff() < 2.0 / 16);

    const Trainer trainer = trainedOn("reverse", [&](auto& s) { s.seed = seed; });
    CHECK(unseenScore(trainer).exact >= 0.99);
    const Matrix weights = showcaseWeights(trainer, 0);
    for (int row = 8; row < 16; ++row)
        CHECK(weights(row, 15 - row) > 0.9);
}

TEST_CASE("toy tasks: induction grows a previous-token head and an induction head", "[training]") {
    const std::uint64_t seed = GENERATE(1, 2);
    const Trainer trainer = trainedOn("induction", [&](auto& s) { s.seed = seed; });
    const Matrix lower = showcaseWeights(trainer, 0), upper = showcaseWeights(trainer, 1);
    for (int row = 1; row < 8; ++row)
        CHECK(lower(row, row - 1) > 0.7);
    for (int row = 2; row < 8; ++row)
        CHECK(upper(row + 7, row) > 0.7);
    // The first letter can only attend to itself, so it too seems to follow a K. How the second K shares its
    // weight between the two depends on rounding during the training.
    CHECK(upper(8, 0) + upper(8, 1) > 0.7);
    CHECK(upper(8, 1) > upper(8, 0));
}

TEST_CASE("toy tasks: each thing that is taken away is missed", "[training]") {
    CHECK(unseenScore(trainedOn("induction", [](auto& s) { s.layers = 1; })).accuracy < 0.7);
    CHECK(unseenScore(trainedOn("reverse", [](auto& s) { s.positions = false; })).accuracy < 0.5);

    const Trainer cheat = trainedOn("sort", [](auto& s) { s.layers = 1, s.mask = false, s.steps = 150; });
    CHECK(unseenScore(cheat).exact > 0.95);
    CHECK(cheat.evaluateByWriting(cheat.data().unseen).exact < 0.1);

    const Trainer crammer = trainedOn("sort", [](auto& s) { s.layers = 1, s.examples = 8, s.steps = 150; });
    CHECK(crammer.seenExamples(100).size() == 8);
    CHECK(crammer.evaluate(crammer.seenExamples(100)).exact == 1);
    CHECK(unseenScore(crammer).exact < 0.1);
}

TEST_CASE("toy tasks: training never draws an unseen example", "[training]") {
    for (const std::string_view name : toyTaskNames) {
        const DatasetPtr data = toyTask(name);
        const std::set<Example> unseen(data->unseen.begin(), data->unseen.end());
        CHECK(unseen.size() == 256);
        CHECK(unseen.contains(data->showcase));
        // These are the very numbers that the unseen examples were drawn with.
        Random random(0, unseenStream);
        CHECK_FALSE(unseen.contains(data->draw(random)));
    }
}

TEST_CASE("toy tasks: other characters are unknown tokens that keep their text", "[training]") {
    const std::vector<Token> tokens = toyTask("sort")->vocabulary.source->encode("1我\n=x\x80");
    CHECK(tokenIds(tokens) == std::vector{1, 12, 10, 12, 12});
    CHECK(tokens[1].text == "我");
    CHECK(tokens[1].unknown);
}
