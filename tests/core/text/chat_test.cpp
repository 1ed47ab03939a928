#include "core/io/files.h"
#include "core/model/draft.h"
#include "core/text/chat/chat_template.h"
#include "core/text/pretrained/load.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using Catch::Contains;

namespace {

const std::filesystem::path chatFixtures = "tests/fixtures/chat";
const Request skyQuestion{.text = "Why is the sky blue?", .chat = true, .generate = 12};

struct ChatFolder : test::ScratchFolder {
    explicit ChatFolder(const std::filesystem::path& original = chatFixtures / "model") {
        std::filesystem::copy(original, path());
    }

    void setInConfig(const char* file, const char* key, const nlohmann::json& value) const {
        nlohmann::json config = test::readJson(*this / file);
        config[key] = value;
        writeFile(*this / file, config.dump());
    }
};

std::string remarksOn(const Trace& trace) {
    std::string all;
    for (const Message& remark : trace.remarks())
        all += remark.english();
    return all;
}

} // namespace

TEST_CASE("A chat's text and token ids are those of apply_chat_template", "[chat]") {
    const nlohmann::json expected = test::readJson(chatFixtures / "expected.json")["templates"];
    REQUIRE(expected.size() == 2);
    for (const auto& byFolder : expected.items()) {
        const ChatFolder folder("tests/fixtures/" + byFolder.key());
        const auto tokenizer = loadPretrainedTokenizer(folder.path());
        for (const auto& byTemplate : byFolder.value().items()) {
            writeFile(folder / "chat_template.jinja",
                      readFile(chatFixtures / "templates" / byTemplate.key()));
            ChatTemplate chat = ChatTemplate::in(folder.path()).value();
            for (const auto& byText : byTemplate.value().items()) {
                CAPTURE(byFolder.key(), byTemplate.key(), byText.key());
                CHECK(chat.around(byText.key(), {.tm_mday = 9, .tm_mon = 2, .tm_year = 125}) ==
                      byText.value()["text"].get<std::string>());
                // The ids were made on that day.
                if (const std::size_t at = chat.source.find("%d %b %Y"); at != std::string::npos)
                    chat.source.replace(at, 8, "09 Mar 2025");
                CHECK(test::tokenIds(chat.tokens(*tokenizer, byText.key())) ==
                      byText.value()["ids"].get<std::vector<int>>());
            }
        }
    }
}

TEST_CASE("Only the user's words are left when a template's tokens are hidden", "[chat]") {
    const ModelPtr model = loadModel(chatFixtures / "model");
    const std::string text = GENERATE("Why is the sky blue?", "a", "1", "user\nassistant", "我喜欢洋葱。");
    const TracePtr trace = model->run({.text = text, .chat = true});
    std::vector<Token> shown = trace->queries(Kind::Decoder);
    std::erase_if(shown, [](const Token& token) { return token.special; });
    CHECK(model->sourceTokenizer().decode(test::tokenIds(shown)) == text);
}

TEST_CASE("A chat's answer and attention are those of transformers", "[chat]") {
    const TracePtr trace = loadModel(chatFixtures / "model")->run(skyQuestion);
    const StoredTensors answer = readSafetensors(chatFixtures / "answer.safetensors");
    const Matrix ids = test::matrixOf(answer.at("ids"));
    CHECK(test::tokenIds(trace->written()) == std::vector<int>(ids.data() + 1, ids.data() + ids.size()));
    CHECK(test::gap(trace->matrix({Kind::Decoder, Stage::Weights, 1, 1}),
                    test::matrixOf(answer.at("weights"))) < 1e-4);
    CHECK_THAT(remarksOn(*trace), !Contains("chat template"));
}

TEST_CASE("A template is found where transformers finds it", "[chat]") {
    const ChatFolder folder;
    const auto around = [&] { return ChatTemplate::in(folder.path()).value().around("Hi", {}); };
    folder.setInConfig("tokenizer_config.json", "chat_template", "{{ messages[0].content + eos_token }}");
    CHECK_THAT(around(), Contains("Be brief."));
    remove(folder / "chat_template.jinja");
    CHECK(around() == "Hi<|im_end|>");
    nlohmann::json named = nlohmann::json::array({{{"name", "tool_use"}, {"template", "tools"}}});
    folder.setInConfig("tokenizer_config.json", "chat_template", named);
    CHECK_THROWS_WITH(around(), Contains("“default”"));
    named.push_back({{"name", "default"}, {"template", "plain"}});
    folder.setInConfig("tokenizer_config.json", "chat_template", named);
    CHECK(around() == "plain");
    CHECK_THROWS_WITH(loadModel(folder.path())->run(skyQuestion), Contains("leaves the text out"));
    folder.setInConfig("tokenizer_config.json", "chat_template", nullptr);
    CHECK_THROWS_WITH(loadModel(folder.path())->run(skyQuestion), Contains("has no chat template"));
}

TEST_CASE("A model runs without its template, even a faulty one, and says so", "[chat]") {
    const ChatFolder folder;
    writeFile(folder / "chat_template.jinja", "{% extends 'x' %}");
    const ModelPtr model = loadModel(folder.path());
    const TracePtr trace = model->run({.text = "Hi"});
    CHECK(trace->queries(Kind::Decoder) == model->sourceTokenizer().encodeInput("Hi", {}));
    CHECK_THAT(remarksOn(*trace), Contains("without its chat template"));
    CHECK_THROWS_WITH(model->run(skyQuestion), Contains("extends"));
}

TEST_CASE("A stopped run leaves a draft, from which any length comes out as if written at once", "[chat]") {
    const ChatFolder folder;
    if (GENERATE(false, true))
        folder.setInConfig("generation_config.json", "forced_eos_token_id", 5);
    const ModelPtr model = loadModel(folder.path());
    Draft draft;
    int calls = 0;
    draft.grew = [&] { ++calls; };
    CHECK_THROWS_AS(runFrom(draft, *model, skyQuestion, [&] { return calls == 5; }), Cancelled);
    CHECK(draft.ids.size() == 5);

    for (const int length : {5, 3, 8, 30, 29, 1}) {
        Request request = skyQuestion;
        request.generate = length;
        const TracePtr resumed = runFrom(draft, *model, request);
        const TracePtr whole = model->run(request);
        CHECK(resumed->written() == whole->written());
        CHECK(remarksOn(*resumed) == remarksOn(*whole));
    }
    CHECK(draft.firstOverruled.has_value());
    CHECK(calls == std::ssize(draft.ids));
}
