#include "core/text/words.h"
#include "tests/core/model_support.h"

using namespace attnlab;

TEST_CASE("Messy text gives the words that training saw", "[bundled-text]") {
    const nlohmann::json languages = test::readJson("tests/fixtures/bundled/words.json");
    REQUIRE(languages.size() == 3);
    for (const auto& [language, lines] : languages.items())
        for (const auto& [line, words] : lines.items())
            CHECK(splitWords(line, language) == words.get<std::vector<std::string>>());
}

TEST_CASE("Messy text gives the ids that training saw", "[bundled-text]") {
    const std::string name = GENERATE(from_range(test::bundledNames()));
    const nlohmann::json facts = test::readJson("tests/fixtures/bundled/" + name + ".json");
    const ModelPtr model = test::modelNamed(name);
    for (const auto& [line, ids] : facts.at("source_ids").items())
        CHECK(test::tokenIds(model->sourceTokenizer().encode(line)) == ids.get<std::vector<int>>());
    for (const auto& [line, ids] : facts.at("target_ids").items())
        CHECK(test::tokenIds(model->targetTokenizer().encode(line)) == ids.get<std::vector<int>>());
}

TEST_CASE("Text as people type it is normalised to clean text", "[bundled-text]") {
    CHECK(normaliseText(" 妳 看著\u200b洋蔥,對嗎? ", "zh") == "你看着洋葱，对吗？");
    CHECK(normaliseText("I’M\u00a0at the  CAFE\u0301！", "en") == "i'm at the café!");
    CHECK(splitWords(std::string(200'000, 'a'), "en").size() == 1);
}

TEST_CASE("Words are joined as their language writes them", "[bundled-text]") {
    const auto [language, sentence] = GENERATE(table<std::string, std::string>({
        {"en", "i like to eat onions."},
        {"en", "don't you know? it's tom's, isn't it!"},
        {"en", "he said, \"hello (again)\", and \"bye.\""},
        {"en", "my parents' well-known dog cost $1,000, or 3.5%, at 2:30 on may 1, 2013."},
        {"en", "the word 'onions' is plural."},
        {"fr", "j'aime l'école, et toi ?"},
        {"fr", "qu'est-ce qu'il a dit ? il a dit : \"vas-y !\""},
        {"fr", "- oui, aujourd'hui, 3,5 litres."},
        {"zh", "我用ipad pro，好吗？"},
    }));
    CHECK(joinWords(splitWords(sentence, language), language) == sentence);
}

TEST_CASE("Tokens have labels fit to show", "[bundled-text]") {
    const ModelPtr model = test::modelNamed("zh-en-transformer");
    const std::vector<Token> source = model->sourceTokenizer().encodeInput("我🧅", std::nullopt);
    REQUIRE(source.size() == 3);
    CHECK(source[1] == Token{.id = 3, .text = "🧅", .unknown = true});
    CHECK(source[2] == Token{.id = 2, .text = "⟨/s⟩", .special = true});

    const std::vector<Token> pieces = model->targetTokenizer().encode("Unbelievingly");
    REQUIRE(pieces.size() > 1);
    CHECK(!pieces.front().continues);
    CHECK(pieces.back().continues);
    CHECK_THAT(pieces.back().text, Catch::StartsWith("·"));
    CHECK(model->targetTokenizer().decode(test::tokenIds(pieces)) == "unbelievingly");
}
