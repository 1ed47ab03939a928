#include "tests/ui/support/program.h"
#include "ui/library/imports.h"
#include "ui/library/library.h"
#include "ui/library/models.h"
#include "ui/library/runs.h"
#include "ui/library/scene_files.h"
#include "ui/words/resources.h"

#include <future>
#include <latch>

namespace attnlab::test {
namespace {

constexpr std::size_t mebibyte = 1 << 20;
using Block = std::shared_ptr<const std::vector<char>>;

/// Starts with nothing kept that nobody holds.
struct WithBudget {
    explicit WithBudget(std::size_t bytes) { library().setBudget(bytes); }
    ~WithBudget() { library().setBudget(before); }

    std::size_t before = library().setBudget(0);
};

Block blockOf(int number, std::size_t bytes = mebibyte) {
    return remembered(keyOf(number, bytes), [&] { return std::make_shared<const std::vector<char>>(bytes); });
}

} // namespace

TEST_CASE("What nobody holds fits the budget, and the least recently used goes first", "[library]") {
    const WithBudget budget(mebibyte * 7 / 2);
    std::vector<Block::weak_type> blocks;
    for (int number = 0; number < 10; ++number) {
        blocks.push_back(blockOf(number));
        blockOf(0);
    }
    const Block::weak_type huge = blockOf(0, 4 * mebibyte);
    const Block held = blockOf(10);
    QList<int> kept;
    for (int number = 0; number < 10; ++number)
        if (!blocks[number].expired())
            kept << number;
    CHECK(kept == QList{0, 8, 9});
    CHECK(huge.expired());
}

TEST_CASE("What is on screen outlasts any budget, and no longer", "[library]") {
    Scene imported = sceneAt("explore/heatmap");
    importAttention("tests/fixtures/arrays/labelled.npz")(imported);
    const Scene scene = GENERATE_COPY(sceneAt("explore/heads"), imported, sceneFromJson(toJson(imported)));
    const WithBudget budget(0);
    std::optional<Slide> shown = buildSlide(scene);
    buildSlide(sceneAt("explore/heads", "I am a student.", "en-fr"));
    library().setBudget(0);
    CHECK(buildSlide(scene).traces.at(0) == shown->traces.at(0));

    const std::weak_ptr<const Trace> trace = shown->traces[0];
    const std::weak_ptr<const Model> model = shown->traces[0]->model();
    shown.reset();
    library().setBudget(0);
    CHECK(trace.expired());
    CHECK(model.expired());
}

TEST_CASE("What has left the screen goes before the next is made", "[library]") {
    const WithBudget budget(0);
    Block shown = blockOf(0);
    const Block::weak_type earlier = shown;
    shown = blockOf(1);
    CHECK(remembered(keyOf(shown), [&] { return earlier.expired(); }));
}

TEST_CASE("A run that is kept pays for the model that it keeps open", "[library]") {
    const bool modelFits = GENERATE(false, true);
    const WithBudget budget((modelFits ? 64 : 2) * mebibyte);
    const std::weak_ptr<const Trace> run = rememberedRun(openModel("en-fr-seq2seq"), {.text = "hello"});
    const std::weak_ptr<const Model> model = run.lock()->model();
    blockOf(0);
    CHECK(run.expired() != modelFits);
    CHECK(model.expired() != modelFits);
}

TEST_CASE("A result is kept by its place in the code and its key, and goes with its key's objects",
          "[library]") {
    auto subject = std::make_shared<const int>(1);
    int computed = 0;
    const auto twice = [&] { return ++computed, std::make_shared<const int>(2 * *subject); };
    const std::weak_ptr<const int> result = remembered(keyOf(subject), twice);
    CHECK(*remembered(keyOf(subject), twice) == 2);
    CHECK(computed == 1);
    CHECK(remembered(keyOf(subject), [] { return 3; }) == 3);
    CHECK(remembered(keyOf(subject), [] { return 4; }) == 4);
    subject = std::make_shared<const int>(5);
    CHECK(*remembered(keyOf(subject), twice) == 10);
    CHECK(result.expired());
}

TEST_CASE("Two threads that make the same thing at once end with one", "[library]") {
    std::latch bothAtWork(2);
    const auto subject = std::make_shared<const int>();
    const auto ask = [&] {
        return remembered(keyOf(subject), [&] {
            bothAtWork.arrive_and_wait();
            return std::make_shared<const int>();
        });
    };
    auto other = std::async(std::launch::async, ask);
    const auto own = ask();
    CHECK(own == other.get());
}

TEST_CASE("A model is known by its files, by whichever path they are reached", "[library]") {
    const Scratch folder;
    const QString whole = QFileInfo("tests/fixtures/families/gpt2").absoluteFilePath();
    QFile::link(whole, folder.filePath("gpt2"));
    const ModelPtr model = openModel("tests/fixtures/families/gpt2");
    CHECK(openModel(whole + '/') == model);
    CHECK(openModel(folder.filePath("gpt2")) == model);
    QFile::link(whole, folder.filePath("mine"));
    CHECK(openModel(folder.filePath("mine"))->info().name == "mine");
}

} // namespace attnlab::test
