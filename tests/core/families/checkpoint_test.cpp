// The checkpoints and their expected numbers come from training/make_tiny_checkpoints.py.

#include "core/formats/trace_file.h"
#include "core/io/files.h"
#include "core/model/beam_search.h"
#include "core/trace/analysis.h"
#include "core/trace/explain.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using Catch::Contains;
using nlohmann::json;
using test::modelNamed;
namespace fs = std::filesystem;

TEST_CASE("Every family agrees with transformers", "[families]") {
    const std::string name = GENERATE(from_range(test::tinyCheckpointNames()));
    INFO(name);
    const json facts = test::readJson(test::folderOf(name) / "expected.json");
    Request request{.text = facts.at("text"), .generate = facts.at("generate").get<int>()};
    if (facts.at("second").is_string())
        request.secondText = facts.at("second");
    const TracePtr trace = modelNamed(name)->run(request);

    CHECK(json::parse(traceJson(*trace))["ids"] == facts.at("ids"));
    std::vector<int> written = test::tokenIds(trace->written());
    if (!written.empty())
        written.erase(written.begin(), written.begin() + trace->promptLength() - 1);
    CHECK(json(written) == facts.at("written"));
    const std::set<Site> checked =
        test::checkAgainstFixture(*trace, test::folderOf(name) / "expected.safetensors");
    for (const Site site : test::sitesOf(*trace))
        CHECK((site.stage != Stage::Weights || checked.contains(site)));
}

TEST_CASE("A model gives the matrix that each projection uses", "[families]") {
    const ModelPtr model = modelNamed(GENERATE("gpt2", "bert", "t5-gated", "llama", "gemma3", "gpt-neox",
                                               "bart", "zh-en-transformer", "zh-en-attention"));
    const TracePtr trace = model->run({.text = "a b"});
    int projections = 0;
    for (const Site site : test::sitesOf(*trace)) {
        const Explanation e = explain(*trace, {site, 0, 1});
        if (e.operation != Operation::Dot || e.operand("w") == nullptr)
            continue;
        INFO(test::describe(site));
        const Vector column = model->parameter(site).col(1);
        CHECK(std::ranges::equal(column, e.operand("w")->values));
        ++projections;
    }
    CHECK(projections >= 3);
    CHECK_THROWS_WITH(model->parameter({Kind::Cross, Stage::Weights}), Contains("no learned matrix"));
}

TEST_CASE("A decoder-only model writes only when asked", "[families]") {
    const ModelPtr model = modelNamed("llama");
    const TracePtr read = model->run({.text = "abc"});
    CHECK(read->queries(Kind::Decoder).size() == 3);
    CHECK(read->written().empty());
    CHECK(read->layers(Kind::Encoder) == 0);

    const TracePtr wrote = model->run({.text = "abc", .generate = 2});
    CHECK(wrote->promptLength() == 3);
    CHECK(wrote->written().size() == wrote->queries(Kind::Decoder).size());
    CHECK(wrote->written()[2] == read->candidates(2, 1).front().token);
    CHECK(beamSearch(*model, {.text = "abc", .generate = 2}, 1).results.at(0).text == wrote->output());
    CHECK(model->run({.text = "abc", .target = "de"})->output() == "de");
    CHECK(model->run({.text = std::string(24, 'a'), .generate = 5})->queries(Kind::Decoder).size() == 24);

    CHECK(model->info().keyHeadOf(1) == 0);
    CHECK(read->matrix({Kind::Decoder, Stage::Key, 0, 1}) == read->matrix({Kind::Decoder, Stage::Key, 0, 0}));
    CHECK(read->matrix({Kind::Decoder, Stage::Key, 0, 1}) != read->matrix({Kind::Decoder, Stage::Key, 0, 2}));
}

TEST_CASE("An encoder fills in its masks, if it has the head for it", "[families]") {
    const ModelPtr model = modelNamed("distilbert");
    CHECK(model->info().maskToken == "<mask>");
    const TracePtr trace = model->run({.text = "a<mask>c"});
    const std::vector filled{5, trace->candidates(2, 1).front().token.id, 7};
    CHECK(trace->output() == model->targetTokenizer().decode(filled));
    CHECK_THROWS_WITH(model->run({.text = "a", .generate = 1}), Contains("no decoder"));
    CHECK_THROWS_WITH(beamSearch(*model, {.text = "a"}, 2), Contains("no decoder"));

    CHECK(!modelNamed("bert-classifier")->info().predictsWords);
    CHECK(modelNamed("bert-classifier")->run({.text = "a<mask>"})->candidates(2, 1).empty());
    CHECK_THROWS_WITH(modelNamed("llama-headless")->run({.text = "a", .generate = 1}),
                      Contains("no language-model head"));
}

TEST_CASE("Text past a model's length is refused", "[families]") {
    CHECK_THROWS_WITH(modelNamed("gpt2")->run({.text = std::string(25, 'a')}),
                      Contains("25 tokens") && Contains("at most 24"));
    CHECK(modelNamed("roberta")->run({.text = std::string(21, 'a')})->keys(Kind::Encoder).size() == 23);
    CHECK_THROWS_WITH(modelNamed("roberta")->run({.text = std::string(22, 'a')}), Contains("at most 23"));
    CHECK_THROWS_WITH(modelNamed("bert")->run({.text = ""}), Contains("empty"));
}

TEST_CASE("An option that isn't implemented is refused by name", "[families]") {
    const auto [name, change, message] = GENERATE(table<std::string, std::string, std::string>({
        {"gpt2", R"({"model_type": "mamba"})", "“mamba” are not supported"},
        {"gpt2", R"({"scale_attn_by_inverse_layer_idx": true})", "scale_attn_by_inverse_layer_idx"},
        {"gpt2", R"({"activation_function": "mish"})", "mish"},
        {"gpt2", R"({"n_layer": 3})", "lacks the tensor transformer.h.2."},
        {"gpt2", R"({"n_head": 3})", "n_head"},
        {"bert", R"({"position_embedding_type": "relative_key"})", "relative_key"},
        {"bert", R"({"is_decoder": true})", "is_decoder"},
        {"bert", R"({"pruned_heads": {"0": [1]}})", "pruned_heads"},
        {"bert", R"({"auto_map": {"AutoModel": "mine.Model"}})", "auto_map"},
        {"bert", R"({"intermediate_size": 13})", "has the shape [12 × 8], but the config calls for [13 × 8]"},
        {"t5", R"({"relative_attention_max_distance": 2})", "relative_attention_max_distance"},
        {"llama", R"({"rope_parameters": {"rope_type": "yarn"}})", "yarn"},
        {"llama", R"({"rope_scaling": {"type": "dynamic", "factor": 2}})", "dynamic"},
        {"llama", R"({"partial_rotary_factor": 0.5})", "partial_rotary_factor"},
        {"llama", R"({"quantization_config": {"bits": 4}})", "quantization_config"},
        {"qwen2", R"({"use_sliding_window": true})", "use_sliding_window"},
        {"qwen3", R"({"use_sliding_window": true})", "use_sliding_window"},
        {"gemma3", R"({"final_logit_softcapping": 30})", "final_logit_softcapping"},
        {"gemma3", R"({"use_bidirectional_attention": true})", "use_bidirectional_attention"},
        {"gemma3", R"({"layer_types": ["full_attention", "chunked_attention"]})", "layer_types"},
        {"gpt-neox", R"({"rope_parameters": {"partial_rotary_factor": 0.4}})", "partial_rotary_factor"},
        {"bart", R"({"decoder_attention_heads": 4})", "decoder_attention_heads"},
        {"mpnet", R"({"relative_attention_num_buckets": 16})", "relative_attention_num_buckets"},
    }));
    const test::ScratchFolder folder(name);
    json config = test::readJson(folder / "config.json");
    config.merge_patch(json::parse(change));
    writeFile(folder / "config.json", config.dump());
    CHECK_THROWS_WITH(loadModel(folder.path()), Contains(message));
}

TEST_CASE("Missing or pickled weights are refused by name", "[families]") {
    const test::ScratchFolder folder("llama");
    CHECK_THROWS_AS(loadModel(folder.path(), [] { return true; }), Cancelled);
    fs::remove(folder / "model-00002-of-00002.safetensors");
    CHECK_THROWS_WITH(loadModel(folder.path()), Contains("model-00002-of-00002.safetensors"));
    writeFile(folder / "model.safetensors.index.json",
              R"({"weight_map": {"a": "../elsewhere.safetensors"}})");
    CHECK_THROWS_WITH(loadModel(folder.path()), Contains("same folder"));
    fs::rename(folder / "model.safetensors.index.json", folder / "pytorch_model.bin");
    CHECK_THROWS_WITH(loadModel(folder.path()), Contains("pickled") && Contains("save_pretrained"));
}

TEST_CASE("A checkpoint with random damage runs or is refused", "[families]") {
    const std::string name = GENERATE("gpt2", "roberta", "t5", "qwen2");
    const test::ScratchFolder folder(name);
    std::mt19937 random(9);
    int refused = 0;
    for (int trial = 0; trial < 40; ++trial) {
        const char* file = trial % 2 == 0 ? "config.json" : "model.safetensors";
        const std::string original = readFile(folder / file);
        std::string damaged = original;
        for (std::size_t at = random() % damaged.size(), end = std::min(at + 1 + trial % 4, damaged.size());
             at < end; ++at)
            damaged[at] = "0179-\xff"[random() % 6];
        writeFile(folder / file, damaged);
        try {
            const TracePtr trace = loadModel(folder.path())->run({.text = "a red car"});
            for (const Head head : headsOf(*trace, name == "roberta" ? Kind::Encoder : Kind::Decoder))
                CHECK(trace->matrix(siteOf(head, Stage::Weights)).allFinite());
        } catch (const Error&) {
            ++refused;
        }
        writeFile(folder / file, original);
    }
    CHECK(refused > 0);
}
