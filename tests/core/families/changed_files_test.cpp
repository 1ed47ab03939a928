#include "core/families/model_files.h"
#include "core/io/files.h"
#include "core/trace/explain.h"
#include "tests/core/model_support.h"

#include <fstream>

using namespace attnlab;
using Catch::Contains;
namespace fs = std::filesystem;

namespace {

constexpr Site lastLogits{Kind::Decoder, Stage::Logits};

/// The same file with other numbers at its end.
std::string retrained(const fs::path& file) {
    std::string bytes = readFile(file);
    return bytes.replace(bytes.size() - 512, 512, 512, '\0');
}

} // namespace

TEST_CASE("Weights that change in place are reported, and never used", "[families]") {
    const test::ScratchFolder folder("gpt2");
    const fs::path file = folder / "model.safetensors";
    // Older than the clock's step, as any real checkpoint is.
    last_write_time(file, last_write_time(file) - std::chrono::hours(1));
    const ModelFiles before = modelFilesIn(folder.path());
    const ModelPtr model = loadModel(folder.path());
    const TracePtr trace = model->run({.text = "abc"});
    const Matrix weights = trace->matrix({Kind::Decoder, Stage::Weights});

    const std::string bytes = retrained(file);
    const std::size_t kept = GENERATE_COPY(std::size_t{0}, std::size_t{4096}, bytes.size());
    std::ofstream(file, std::ios::binary) << bytes.substr(0, kept);

#ifdef _WIN32 // Where the model has a copy of its file.
    CHECK(model->run({.text = "abc"})->matrix(lastLogits) ==
          loadModel("tests/fixtures/families/gpt2")->run({.text = "abc"})->matrix(lastLogits));
#else
    const auto saysSo = Contains("model.safetensors has changed");
    CHECK_THROWS_WITH(model->run({.text = "abc"}), saysSo);
    CHECK_THROWS_WITH(model->parameter({Kind::Decoder, Stage::Query}), saysSo);
    CHECK_THROWS_WITH(trace->matrix(lastLogits), saysSo);
    CHECK_THROWS_WITH(explain(*trace, {{Kind::Decoder, Stage::Query}, 0, 0}), saysSo);
#endif
    CHECK(trace->matrix({Kind::Decoder, Stage::Weights}) == weights);
    CHECK(modelFilesIn(folder.path()) != before);
}

TEST_CASE("A model keeps its weights when their file is replaced or removed", "[families]") {
    const test::ScratchFolder folder("gpt2");
    const fs::path file = folder / "model.safetensors";
    const ModelFiles before = modelFilesIn(folder.path());
    const ModelPtr model = loadModel(folder.path());
    const Matrix logits = model->run({.text = "abc"})->matrix(lastLogits);
    writeFile(folder / "train.log", "step 1");
    CHECK(modelFilesIn(folder.path()) == before);

    writeFile(file, retrained(file));
    CHECK(modelFilesIn(folder.path()) != before);
    CHECK(loadModel(folder.path())->run({.text = "abc"})->matrix(lastLogits) != logits);
    CHECK(model->run({.text = "abc"})->matrix(lastLogits) == logits);
    fs::remove(file);
    CHECK(model->run({.text = "abc"})->matrix(lastLogits) == logits);
}

TEST_CASE("A folder that changes while it loads is refused", "[families]") {
    const test::ScratchFolder folder("gpt2");
    const auto meanwhile = [&] {
        writeFile(folder / "config.json", readFile(folder / "config.json") + " ");
        return false;
    };
    CHECK_THROWS_WITH(loadModel(folder.path(), meanwhile), Contains("has changed"));
}
