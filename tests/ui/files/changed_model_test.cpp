#include "core/io/files.h"
#include "tests/ui/support/scenes.h"
#include "ui/library/models.h"
#include "ui/library/runs.h"
#include "ui/library/save_file.h"
#include "ui/words/resources.h"

#include <QTemporaryDir>

using namespace attnlab;

TEST_CASE("A checkpoint that was saved again opens with its new weights", "[models]") {
    const QTemporaryDir scratch;
    const std::filesystem::path file = toPath(scratch.filePath("model.safetensors"));
    std::filesystem::copy("tests/fixtures/families/gpt2", file.parent_path());
    const auto logits = [&] {
        return rememberedRun(openModel(scratch.path()), {.text = "abc"})
            ->matrix({Kind::Decoder, Stage::Logits});
    };
    const Matrix before = logits();
    CHECK(openModel(scratch.path()) == openModel(scratch.path()));

    std::string bytes = readFile(file);
    saveFile(scratch.filePath("model.safetensors"), bytes.replace(bytes.size() - 512, 512, 512, '\0'));
    CHECK(logits() != before);
    std::filesystem::resize_file(file, 0);
    CHECK_THROWS_WITH(logits(), Catch::Contains("not a safetensors file"));
}
