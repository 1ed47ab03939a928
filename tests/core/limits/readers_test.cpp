// Just past the limits in docs/formats.md on files of lines, and on what describes a model.

#include "core/formats/arrays/cells.h"
#include "core/formats/arrays/encoding.h"
#include "core/formats/arrays/table.h"
#include "core/formats/text_lines.h"
#include "core/io/files.h"
#include "core/training/files/training_text.h"
#include "tests/core/model_support.h"

namespace attnlab {

using Catch::Contains;

TEST_CASE("A file of texts has at most five million lines", "[limits]") {
    std::string lines = "a" + std::string(5'000'000, '\r');
    CHECK(splitLines(lines, "f").size() == 5'000'000);
    lines += 'b';
    CHECK_THROWS_WITH(textLines(lines, {}, "f"), Contains("f has more than 5000000 lines"));
    CHECK_THROWS_WITH(readCorpus(lines, "f", {}), Contains("f has more than 5000000 lines"));
    CHECK_THROWS_WITH(readPairs(lines, "f", {}), Contains("f has more than 5000000 lines"));
}

TEST_CASE("A file of pairs has no more cells than a table", "[limits]") {
    const char separator = GENERATE('\t', ',');
    CHECK_THROWS_WITH(readPairs("a" + std::string(maxTableCells, separator) + "b\n", "f", {}),
                      Contains("f has more than 16785409 cells"));
}

TEST_CASE("Pairs are the same whichever column their header puts first", "[training]") {
    const TrainingText turned = readPairs("Target text,source_text\nchat,cat\n", "f", {});
    CHECK(turned.lines == "cat\tchat\n");
    CHECK_THAT(turned.account.at(0).english(), Contains("column 2 is the source"));
    CHECK(readPairs("译文\t原文\ncat\t猫\n", "f", {}).lines == "猫\tcat\n");
    CHECK(readPairs("French,English\nchat,cat\n", "f", {}).lines == "chat\tcat\n");
}

TEST_CASE("A no-break space is trained on as a space", "[training]") {
    CHECK(readCorpus("Un\u00A0chat\u202F!\n", "f", {}).lines == "Un chat !\n");
}

TEST_CASE("A long table that fits many shapes takes the square one", "[limits]") {
    std::string rows = "query,key,weight\n";
    for (int row = 0; row < 60 * 60; ++row)
        rows += "a,a,0.5\n";
    CHECK(parseTable(rows).values.rows() == 60);
    CHECK_THROWS_WITH(parseTable(rows + "a,a,0.5\na,a,0.5\n"), Contains("same query and key"));
}

TEST_CASE("A code past Unicode's last is no text", "[limits]") {
    CHECK(decodedText("a\n\xF4\x8F\xBF\xBF") == "a\n\xF4\x8F\xBF\xBF");
    for (const char* bytes : {"a\n\xF4\x90\x80\x80", "a\n\xF5\x80\x80\x80", "a\n\xF8\x88\x80\x80\x80"})
        CHECK_THROWS_WITH(decodedText(bytes), Contains("Line 2 is not Unicode"));
}

TEST_CASE("A language pack's model has a bounded length and bounded tokens", "[limits]") {
    const test::ScratchFolder folder("en-fr-pocket");
    const auto loadedWith = [&](const char* key, int value) {
        nlohmann::json config = test::readJson(test::folderOf("en-fr-pocket") / "config.json");
        config[key] = value;
        writeFile(folder / "config.json", config.dump());
        return loadModel(folder.path());
    };
    CHECK_THROWS_WITH(loadedWith("width", 16'385), Contains("“width”"));
    CHECK_THROWS_WITH(loadedWith("max_tokens", 2049), Contains("max_tokens"));
    CHECK(loadedWith("max_tokens", 2048)->info().maxTokens == 2048);
    const std::string words = readFile(folder / "source.vocab");
    writeFile(folder / "source.vocab", std::string(257, 'a') + words.substr(words.find('\n')));
    CHECK_THROWS_WITH(loadModel(folder.path()), Contains("more than 256 bytes"));
}

TEST_CASE("A classifier has at most 2^17 labels", "[limits]") {
    const test::ScratchFolder folder("bert-classifier");
    nlohmann::json config = test::readJson(folder / "config.json");
    for (int label = 0; label <= 1 << 17; ++label)
        config["id2label"][std::to_string(label)] = "a";
    writeFile(folder / "config.json", config.dump());
    CHECK_THROWS_WITH(loadModel(folder.path()), Contains("more than 131072 labels"));
}

TEST_CASE("A model prepares a picture at 2048 pixels a side at most", "[limits]") {
    const test::ScratchFolder folder;
    std::filesystem::copy("tests/fixtures/pictures/vit", folder.path());
    writeFile(folder / "preprocessor_config.json", R"({"size": 2049})");
    CHECK_THROWS_WITH(loadModel(folder.path()), Contains("sets “size” to 2049"));
}

} // namespace attnlab
