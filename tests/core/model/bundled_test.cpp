#include "core/io/files.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using Catch::Contains;
using test::gap;
using test::modelNamed;

TEST_CASE("Every traced stage of every bundled model agrees with PyTorch", "[model]") {
    const std::string name = GENERATE(from_range(test::bundledNames()));
    INFO(name << ": after training, run training/make_fixtures.py");
    const std::string stem = "tests/fixtures/bundled/" + name;
    const nlohmann::json facts = test::readJson(stem + ".json");
    const TracePtr trace =
        modelNamed(name)->run({.text = facts.at("text"), .generate = std::ssize(facts.at("written"))});

    REQUIRE(test::tokenIds(trace->queries(Kind::Encoder)) == facts.at("ids").get<std::vector<int>>());
    REQUIRE(test::tokenIds(trace->written()) == facts.at("written").get<std::vector<int>>());
    CHECK(test::checkAgainstFixture(*trace, stem + ".safetensors").size() == test::sitesOf(*trace).size());
    for (int row = 0; row < std::ssize(trace->written()); ++row) {
        const Candidate best = trace->candidates(row, 5).front();
        CHECK(best.token == trace->written()[row]);
        CHECK(best.probability == Approx(facts.at("top_probabilities")[row].get<double>()).margin(1e-4));
    }
}

TEST_CASE("The attention models translate the running examples, with or without the stop", "[model]") {
    const std::map<std::string, std::vector<std::pair<std::string, std::string>>> examples{
        {"zh-en",
         {{"我喜欢吃洋葱", "i like (to eat|eating) onions\\.?"},
          {"我真的不喜欢吃洋葱", "i really don't like (to eat|eating) onions\\.?"}}},
        {"en-zh", {{"I am a student", "我是学生(。)?"}, {"She eats fish at home", "她在家吃鱼(。)?"}}},
        {"en-fr",
         {{"I am a student", "je suis étudiante?\\.?"},
          {"She has a red car", "elle a une voiture rouge\\.?"}}}};
    for (const std::string& name : test::bundledNames()) {
        const ModelPtr model = modelNamed(name);
        const std::string& language = model->info().sourceLanguage;
        if (model->info().architecture == Architecture::Seq2seq || test::isPocket(name))
            continue;
        INFO(name);
        for (const auto& [sentence, translation] : examples.at(language + '-' + model->info().targetLanguage))
            for (const char* stop : {"", language == "zh" ? "。" : "."})
                CHECK_THAT(model->run({.text = sentence + stop})->output(), Catch::Matches(translation));
    }
}

TEST_CASE("A pocket model translates every sentence that it was not trained on", "[model]") {
    const auto [name, count] = GENERATE(
        table<std::string, std::size_t>({{"en-fr-pocket", 29}, {"zh-en-pocket", 36}, {"en-zh-pocket", 24}}));
    const nlohmann::json unseen = test::readJson(test::folderOf(name) / "sentences.json").at("unseen");
    CHECK(unseen.size() == count);
    for (const auto& [sentence, translation] : unseen.items())
        CHECK(modelNamed(name)->run({.text = sentence})->output() == translation.get<std::string>());
}

TEST_CASE("A sentence that can't be read gets a message with the cause", "[model]") {
    const ModelPtr model = modelNamed("zh-en-transformer");
    CHECK_THROWS_WITH(model->run({.text = ""}), Contains("empty"));
    CHECK_THROWS_WITH(model->run({.text = " \u200b\n"}), Contains("empty"));
    CHECK_THROWS_WITH(model->run({.text = "我\xe5\x96"}), Contains("UTF-8"));
    CHECK_THROWS_WITH(model->run({.text = std::string(64, '?')}),
                      Contains("65 tokens") && Contains("at most 64"));
    CHECK_THROWS_WITH(model->run({.text = std::string(2'000'000, '?')}), Contains("2000000 bytes"));
    CHECK_THROWS_WITH(model->run({.text = "我", .secondText = "你"}), Contains("pair"));
    CHECK_THROWS_WITH(model->run({.sourceIds = {{5, -1}}}), Contains("no token -1"));
    CHECK_THROWS_WITH(model->run({.text = "我", .target = std::string(64, '?')}), Contains("65 tokens"));
    CHECK_THROWS_WITH(model->run({.text = "我", .generate = 0}), Contains("at least 1"));
    CHECK(model->run({.text = std::string(63, '?'), .target = std::string(63, '?')})->written().size() == 64);
}

TEST_CASE("A site that doesn't exist gets a message with those that do", "[model]") {
    const TracePtr trace = modelNamed("zh-en-transformer")->run({.text = "我"});
    CHECK_THROWS_WITH(trace->matrix({Kind::Cross, Stage::Weights, 0, 9}),
                      Contains("head 9") && Contains("0 to 3"));
    CHECK_THROWS_WITH(trace->matrix({Kind::Cross, Stage::Weights, -1}), Contains("no layer -1"));
    CHECK_THROWS_WITH(trace->matrix({Kind::Encoder, Stage::State}), Contains("state"));
    CHECK_THROWS_WITH(trace->candidates(99, 1), Contains("no row 99"));
    CHECK_THROWS_WITH(modelNamed("zh-en-attention")->run({.text = "我"})->matrix({Kind::Encoder}),
                      Contains("no encoder attention"));
}

TEST_CASE("A damaged model is refused, with the file and the fault", "[model]") {
    const test::ScratchFolder folder("zh-en-transformer");
    const auto fault = [&](const char* file, const std::string& content) {
        const std::string original = readFile(folder / file);
        writeFile(folder / file, content);
        std::string message = "it loaded";
        try {
            loadModel(folder.path());
        } catch (const Error& error) {
            message = error.what();
        }
        writeFile(folder / file, original);
        return message;
    };
    std::string weights = readFile(folder / "model.safetensors");
    CHECK_THAT(fault("model.safetensors", weights.substr(0, weights.size() / 2)),
               Contains("model.safetensors is cut off"));
    CHECK_THAT(fault("model.safetensors", ""), Contains("not a safetensors file"));
    CHECK_THAT(fault("model.safetensors", weights.replace(weights.size() - 2, 2, "\x01\x7e")),
               Contains("not finite"));
    CHECK_THAT(fault("source.vocab", "a\nb\n"), Contains("source.vocab has 2 tokens"));
    CHECK_THAT(fault("config.json", "{\n\"width\": }"), Contains("config.json") && Contains("line 2"));

    const auto withConfig = [&](const char* key, const nlohmann::json& value) {
        nlohmann::json config = test::readJson(folder / "config.json");
        config[key] = value;
        return fault("config.json", config.dump());
    };
    CHECK_THAT(withConfig("hidden", 7), Contains("widen.weight") && Contains("[7 × "));
    CHECK_THAT(withConfig("heads", 7), Contains("doesn't divide"));
    CHECK_THAT(withConfig("layers", 9), Contains("lacks the tensor"));
    CHECK_THAT(withConfig("width", "wide"), Contains("“width”"));
    CHECK_THROWS_WITH(loadModel(folder / "nowhere"), Contains("nowhere") && Contains("config.json"));
}
