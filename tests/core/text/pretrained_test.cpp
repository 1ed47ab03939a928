#include "core/error.h"
#include "core/io/files.h"
#include "core/io/unicode.h"
#include "core/text/pretrained/load.h"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <random>

using namespace attnlab;
using Catch::Contains;
using nlohmann::json;

namespace {

const std::filesystem::path tokenizerFixtures = "tests/fixtures/tokenizers";

template <class Value>
std::vector<Value> eachOf(const std::vector<Token>& tokens, Value Token::*member) {
    std::vector<Value> values;
    for (const Token& token : tokens)
        values.push_back(token.*member);
    return values;
}

std::string shownAs(const std::vector<Token>& tokens) {
    std::string text;
    for (const Token& token : tokens)
        text += token.text;
    return text;
}

/// A copy of a fixture in which one file is replaced.
std::unique_ptr<Tokenizer> loadedWith(const std::string& fixture, const std::string& file,
                                      std::string_view content) {
    struct Folder {
        std::filesystem::path path;
        ~Folder() { remove_all(path); }
    } folder{std::filesystem::temp_directory_path() / ("attnlab-" + std::to_string(std::random_device()()))};
    copy(tokenizerFixtures / fixture, folder.path);
    writeFile(folder.path / file, content);
    return loadPretrainedTokenizer(folder.path);
}

std::unique_ptr<Tokenizer> patchedCustom(std::string_view patch) {
    json description = json::parse(readFile(tokenizerFixtures / "custom/tokenizer.json"));
    description.merge_patch(json::parse(patch));
    return loadedWith("custom", "tokenizer.json", description.dump());
}

} // namespace

TEST_CASE("Token ids are those of transformers", "[pretrained]") {
    const std::string name =
        GENERATE(as<std::string>{}, "gpt2", "roberta", "qwen2", "llama", "bert", "bert-cased", "t5",
                 "t5-json", "custom", "gemma", "gpt-neox", "mpnet", "xlm-roberta");
    const auto tokenizer = loadPretrainedTokenizer(tokenizerFixtures / name);
    const json expected = json::parse(readFile(tokenizerFixtures / name / "expected.json"));
    const std::vector<std::string> strings = json::parse(readFile(tokenizerFixtures / "strings.json"));
    CAPTURE(name);
    CHECK(tokenizer->size() == expected["size"]);
    for (std::size_t i = 0; i < strings.size(); ++i) {
        CAPTURE(strings[i]);
        const std::vector<Token> tokens = tokenizer->encodeInput(strings[i], std::nullopt);
        REQUIRE(json(eachOf(tokens, &Token::id)) == expected["ids"][i]);
        REQUIRE(validUtf8(shownAs(tokens)) == shownAs(tokens));
        REQUIRE(std::ranges::count(tokens, "", &Token::text) == 0);
    }
    const std::vector<Token> pair = tokenizer->encodeInput(strings[0], strings[1]);
    CHECK(json(eachOf(pair, &Token::id)) == expected["pair"]);
    CHECK(json(eachOf(pair, &Token::segment)) == expected["segments"]);
}

TEST_CASE("Byte pieces are shown under their character", "[pretrained]") {
    const auto tokenizer = loadPretrainedTokenizer(tokenizerFixtures / GENERATE("gpt2", "llama"));
    std::vector<Token> tokens = tokenizer->encode("a 魑");
    CHECK_THAT(shownAs(tokens), Catch::EndsWith("a·魑(1/3)魑(2/3)魑(3/3)"));
    CHECK(tokens.back().continues);
    CHECK_FALSE(tokens[tokens.size() - 3].continues);
    CHECK(tokenizer->tokens(eachOf(tokens, &Token::id)) == tokens);
    CHECK(tokenizer->token(tokens.back().id).text == "⟨91⟩");
    CHECK_THAT(shownAs(tokenizer->encode("a\n\x01")), Catch::EndsWith("a↵⟨U+0001⟩"));
}

TEST_CASE("Unknown tokens keep their text, and special ones are marked", "[pretrained]") {
    const auto tokenizer = loadPretrainedTokenizer(tokenizerFixtures / GENERATE("bert", "t5"));
    const std::vector<Token> tokens = tokenizer->encodeInput("🙂", std::nullopt);
    const Token& unknown = tokens[tokens.size() - 2];
    CHECK(unknown.text == "🙂");
    CHECK((unknown.unknown && !unknown.special && tokens.back().special));
    CHECK(tokenizer->token(9999).text == "⟨#9999⟩");
}

TEST_CASE("Decoding gives running text without special tokens", "[pretrained]") {
    const auto tokenizer = loadPretrainedTokenizer(
        tokenizerFixtures / GENERATE("roberta", "llama", "bert", "t5", "gemma", "gpt-neox"));
    const std::string text = "the street was wonderful, too.";
    CHECK(tokenizer->decode(eachOf(tokenizer->encodeInput(text, std::nullopt), &Token::id)) == text);
}

TEST_CASE("An added token of SentencePiece's spaces reads as spaces", "[pretrained]") {
    const auto tokenizer =
        loadedWith("gemma", "tokenizer_config.json",
                   R"({"added_tokens_decoder": {"700": {"content": "▁▁", "special": false}}})");
    const int a = tokenizer->encode("a").at(0).id;
    CHECK(tokenizer->decode(std::vector{a, 700, a}) == "a  a");
}

TEST_CASE("Byte-level tokens lose nothing of any text", "[pretrained]") {
    const auto tokenizer = loadPretrainedTokenizer(tokenizerFixtures / "gpt2");
    std::mt19937 random(6);
    for (int round = 0; round < 200; ++round) {
        std::string text;
        for (int i = 0; i < 12; ++i)
            appendCharacter(text, static_cast<char32_t>(random() % (0x20000 >> random() % 12)));
        REQUIRE(tokenizer->decode(eachOf(tokenizer->encode(text), &Token::id)) == text);
    }
}

TEST_CASE("A tokenizer that can't be followed exactly is refused by name", "[pretrained]") {
    CHECK_THROWS_WITH(patchedCustom(R"({"normalizer": {"type": "Nmt"}})"), Contains("normalizer = \"Nmt\""));
    CHECK_THROWS_WITH(patchedCustom(R"({"pre_tokenizer": {"type": "UnicodeScripts"}})"),
                      Contains("UnicodeScripts"));
    CHECK_THROWS_WITH(patchedCustom(R"({"model": {"type": "WordLevel"}})"), Contains("WordLevel"));
    CHECK_THROWS_WITH(patchedCustom(R"({"model": {"dropout": 0.1}})"), Contains("dropout"));
    CHECK_THROWS_WITH(patchedCustom(R"({"model": {"merges": ["no such"]}})"), Contains("no such"));
    CHECK_THROWS_WITH(patchedCustom(R"({"model": {"vocab": {"a": 4000000000}}})"), Contains("limit"));
    CHECK_THROWS_WITH(patchedCustom(R"({"model": {"fuse_unk": "yes"}})"), Contains("malformed"));
    CHECK_THROWS_WITH(loadedWith("custom", "tokenizer.json", "{\"model\": {"), Contains("cut off"));
    CHECK_THROWS_WITH(loadedWith("t5", "spiece.model", "\x0A\x7F"), Contains("cut off"));
    CHECK_THROWS_WITH(
        loadedWith("bert", "tokenizer_config.json", R"({"tokenizer_class": "BertJapaneseTokenizer"})"),
        Contains("bertjapanese"));
    CHECK_THROWS_WITH(loadPretrainedTokenizer(tokenizerFixtures), Contains("has no tokenizer.json"));
}
