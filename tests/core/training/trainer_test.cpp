#include "core/math/kernels/threads.h"
#include "core/math/loss.h"
#include "core/training/toy_tasks.h"
#include "tests/core/training/training_support.h"

using namespace attnlab;
using namespace attnlab::test;
using Catch::Contains;

namespace {

/// Texts of varying length, which a translator is to reverse.
DatasetPtr reversedWords(bool pairs) {
    Dataset data = datasetOf(12, 20, pairs);
    data.draw = [pairs](Random& random) {
        std::vector<int> words(2 + random.below(7));
        for (int& word : words)
            word = 3 + random.below(9);
        Example example{.tokens = {1}};
        std::vector<int>& prompt = pairs ? example.source : example.tokens;
        prompt.insert(prompt.end(), words.begin(), words.end());
        prompt.push_back(pairs ? 2 : 0);
        example.given = static_cast<int>(example.tokens.size());
        example.tokens.insert(example.tokens.end(), words.rbegin(), words.rend());
        example.tokens.push_back(2);
        return example;
    };
    return std::make_shared<Dataset>(data);
}

} // namespace

TEST_CASE("training: the model is traced as it was trained", "[training]") {
    const bool pairs = GENERATE(false, true);
    const int without = GENERATE(range(0, 4));
    CAPTURE(pairs, without);
    const Trainer trainer = trained({reversedWords(pairs),
                                     {.width = 16,
                                      .feedForward = without != 1,
                                      .positions = without != 2,
                                      .mask = without != 3,
                                      .batch = 8,
                                      .steps = 60}});
    const ModelPtr model = trainer.model();
    CHECK(model->info().parameters == static_cast<long long>(numbersIn(trainer.parameters())));
    for (const Example& example : trainer.seenExamples(4)) {
        const TracePtr read = model->run(readingRequest(example));
        const auto targets = std::span(example.tokens).subspan(example.given);
        const Matrix logits = read->matrix({Kind::Decoder, Stage::Logits}).bottomRows(std::ssize(targets));
        CHECK(crossEntropy(logits, targets) == Approx(trainer.evaluate({&example, 1}).loss).epsilon(1e-4));
        CHECK((read->matrix({Kind::Decoder, Stage::Weights})(0, 1) > 0) == !trainer.settings().mask);

        // What the model writes is what the trainer writes.
        Request writing = writingRequest(example);
        writing.generate = static_cast<int>(targets.size());
        const std::vector<int> written = tokenIds(model->run(writing)->written());
        Example own = example;
        own.tokens.resize(1);
        own.tokens.insert(own.tokens.end(), written.begin(), written.end());
        CHECK(trainer.evaluateByWriting({&own, 1}).exact == 1);
    }
}

TEST_CASE("training: examples score the same together as alone", "[training]") {
    const Trainer trainer =
        trained({reversedWords(GENERATE(false, true)), {.width = 16, .batch = 8, .steps = 40}});
    const std::vector<Example> examples = trainer.seenExamples(70);
    for (const auto evaluate : {&Trainer::evaluate, &Trainer::evaluateByWriting}) {
        TrainingScore sum;
        double tokens = 0;
        for (const Example& example : examples) {
            const TrainingScore alone = (trainer.*evaluate)({&example, 1}, {});
            const auto count = static_cast<double>(example.tokens.size()) - example.given;
            sum = {sum.loss + count * alone.loss, sum.accuracy + count * alone.accuracy,
                   sum.exact + alone.exact};
            tokens += count;
        }
        const TrainingScore together = (trainer.*evaluate)(examples, {});
        CHECK(together.loss == Approx(sum.loss / tokens));
        CHECK(together.accuracy == Approx(sum.accuracy / tokens));
        CHECK(together.exact == Approx(sum.exact / 70));
    }
}

TEST_CASE("training: a seed repeats a run bit for bit, on one thread or several", "[training]") {
    const DatasetPtr data = reversedWords(GENERATE(false, true));
    const TrainingSettings settings{.batch = 100, .steps = 6, .seed = 5};
    const Trainer whole = trained({data, settings});

    std::optional<Trainer> alone; // A task of inParallel shares none of its work.
    kernels::inParallel(2, [&](int task) {
        if (task == 0)
            alone = trained({data, settings});
    });
    CHECK(sameWeights(*alone, whole));

    Trainer first(data, settings);
    first.step();
    const Trainer copy = first;
    CHECK_THROWS_AS(first.step([] { return true; }), Cancelled);
    CHECK(sameWeights(trained(first), whole));
    CHECK(sameWeights(trained(copy), whole));

    TrainingSettings other = settings;
    other.seed = 6;
    CHECK_FALSE(sameWeights(Trainer(data, other), Trainer(data, settings)));
    CHECK(Trainer(data, other).batchAt(0) != whole.batchAt(0));
    CHECK(Random(0).next() == 0xE220A8397B1DCDAFU); // SplitMix64's first number.
}

TEST_CASE("training: a weight's update can be followed in numbers", "[training]") {
    Trainer trainer(toyTask("reverse"), {.weightDecay = 0.5, .steps = 10});
    for (int step = 0; step < 3; ++step) {
        const std::vector<Parameter> before = trainer.parameters();
        const StepReport report = trainer.step();
        for (std::size_t i = 0; i < before.size(); ++i) {
            const WeightUpdate u = trainer.lastUpdate(before[i].name, 0, 3);
            CHECK(u.before == before[i].value(0, 3));
            CHECK(u.after == trainer.parameters()[i].value(0, 3));
            CHECK(u.clipped == Approx(u.gradient / std::max(1.0, report.gradientNorm)));
            CHECK(u.after - u.before ==
                  Approx(-u.learningRate *
                         (u.mean / (std::sqrt(u.meanSquare) + AdamW::epsilon) + u.decay * u.before))
                      .margin(2e-7));
            if (step == 0)
                CHECK(u.mean == Approx(u.clipped));
        }
    }
    CHECK_THROWS_WITH(trainer.lastUpdate("none", 0, 0), Contains("no parameter “none”"));
    CHECK_THROWS_WITH(trainer.lastUpdate("transformer.ln_f.bias", 1, 0), Contains("1 × 32"));
}

TEST_CASE("training: a run that diverges says so, and stops", "[training]") {
    Trainer trainer = trained({toyTask("reverse"), {.learningRate = GENERATE(10.0, 1e6)}});
    CHECK(trainer.diverged());
    CHECK(trainer.stepsDone() < 30);
    const Trainer before = trainer;
    CHECK(trainer.step().diverged);
    CHECK(sameWeights(trainer, before));
}

TEST_CASE("training: what can't be trained is refused by name", "[training][limits]") {
    const DatasetPtr data = toyTask("copy");
    const auto [settings, cause] =
        GENERATE(table<TrainingSettings, std::string>({{{.layers = 0}, "layers"},
                                                       {{.layers = 25}, "from 1 to 24"},
                                                       {{.heads = 0}, "0 heads"},
                                                       {{.heads = 3}, "3 heads"},
                                                       {{.width = 1026}, "width"},
                                                       {{.layers = 3, .width = 1024}, "at most 30000000"},
                                                       {{.learningRate = 0}, "learning rate"},
                                                       {{.learningRate = NAN}, "learning rate"},
                                                       {{.weightDecay = -1}, "decay"},
                                                       {{.batch = 4097}, "batch"},
                                                       {{.steps = -1}, "steps"},
                                                       {{.examples = -1}, "examples"}}));
    CHECK_THROWS_WITH(Trainer(data, settings), Contains(cause));
}

TEST_CASE("training: examples that can't be read are refused", "[training][limits]") {
    CHECK_THROWS_WITH(checkTraining(datasetOf(10, 1025, false), {}), Contains("1024 tokens"));
    CHECK_THROWS_WITH(checkTraining(datasetOf(10, 1024, false), {.layers = 4, .heads = 32}),
                      Contains("in memory"));
    CHECK_THROWS_WITH(toyTask("add"), Contains("reverse, sort, copy or induction"));

    Trainer trainer(toyTask("copy"), {});
    const auto refuses = [&](const Example& example, const char* cause) {
        CHECK_THROWS_WITH(trainer.stepOn({&example, 1}), Contains(cause));
    };
    refuses({.tokens = {1, 13}}, "no token 13");
    refuses({.tokens = {1, 2}, .given = 2}, "something to predict");
    refuses({.tokens = std::vector(19, 1)}, "not 18");
    CHECK_THROWS_WITH(trainer.evaluate({}), Contains("no examples"));
    CHECK_THROWS_WITH(trainer.setParameters({}), Contains("must be given"));
}
