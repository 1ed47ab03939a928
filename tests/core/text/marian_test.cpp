// The files and their expected ids come from training/tokenizer_fixtures.py.

#include "core/io/files.h"
#include "core/text/pretrained/load.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using Catch::Contains;
using nlohmann::json;

namespace {

const std::filesystem::path marianFiles = "tests/fixtures/tokenizers/marian";

json inputIds(const Tokenizer& tokenizer, const std::string& text) {
    return test::tokenIds(tokenizer.encodeInput(text, std::nullopt));
}

} // namespace

TEST_CASE("A Marian checkpoint cuts its source and its target as transformers does", "[pretrained]") {
    const test::ScratchFolder folder("marian");
    remove(folder / "tokenizer.json");
    copy(marianFiles, folder.path(),
         std::filesystem::copy_options::overwrite_existing | std::filesystem::copy_options::recursive);
    const ModelPtr model = loadModel(folder.path());
    const json expected = test::readJson(marianFiles / "expected.json");
    const std::vector<std::string> strings = test::readJson(marianFiles / "../strings.json");
    CHECK(model->sourceTokenizer().size() == expected["size"]);
    REQUIRE(expected["ids"] != expected["targets"]);
    for (std::size_t i = 0; i < strings.size(); ++i) {
        CAPTURE(strings[i]);
        CHECK(inputIds(model->sourceTokenizer(), strings[i]) == expected["ids"][i]);
        CHECK(inputIds(model->targetTokenizer(), strings[i]) == expected["targets"][i]);
    }
    for (const auto& coded : expected.at("coded").items()) {
        CAPTURE(coded.key());
        CHECK(inputIds(model->sourceTokenizer(), coded.key()) == coded.value());
    }
}

TEST_CASE("Marian's target may have a vocabulary of its own", "[pretrained]") {
    const test::ScratchFolder folder;
    copy(marianFiles, folder.path());
    writeFile(folder / "tokenizer_config.json", R"({"separate_vocabs": true})");
    CHECK_THROWS_WITH(loadTargetTokenizer(folder.path()), Contains("target_vocab.json"));
    writeFile(folder / "target_vocab.json", R"({"</s>": 0, "<unk>": 1, "<pad>": 2, ">>de<<": 3})");
    CHECK(inputIds(*loadTargetTokenizer(folder.path()), ">>de<<") == json{3, 0});
    CHECK(inputIds(*loadPretrainedTokenizer(folder.path()), ">>de<<") == json{1, 0});
    remove(folder / "target.spm");
    CHECK_THROWS_WITH(loadTargetTokenizer(folder.path()), Contains("target.spm"));
}
