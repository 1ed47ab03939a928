// The variants and their expected numbers come from training/checkpoint_variants.py.

#include "core/families/supported.h"
#include "core/io/files.h"
#include "core/io/safetensors.h"
#include "core/model/beam_search.h"
#include "core/text/pretrained/load.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using Catch::Contains;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

void setKeys(const fs::path& file, const json& keys) {
    json values = fs::exists(file) ? test::readJson(file) : json::object();
    values.update(keys);
    writeFile(file, values.dump());
}

void copyTensors(const fs::path& file, const json& sources) {
    const StoredTensors old = readSafetensors(file);
    StoredTensors tensors = old;
    for (const auto& entry : sources.items()) {
        if (entry.value().is_null())
            tensors.erase(entry.key());
        else
            tensors[entry.key()] = old.at(entry.value().get<std::string>());
    }
    json header;
    std::string data;
    for (const auto& [name, tensor] : tensors) {
        header[name] = {{"dtype", tensor.type},
                        {"shape", tensor.shape},
                        {"data_offsets", {data.size(), data.size() + tensor.bytes.size()}}};
        data += tensor.bytes;
    }
    const std::uint64_t length = header.dump().size();
    writeFile(file,
              std::string(reinterpret_cast<const char*>(&length), sizeof length) + header.dump() + data);
}

void makeVariant(const test::ScratchFolder& folder, const char* source, const json& variant) {
    fs::copy(fs::path("tests/fixtures") / source / variant.at("fixture").get<std::string>(), folder.path());
    for (const auto& file : variant.at("files").items()) {
        if (file.value().is_null())
            fs::remove(folder.path() / file.key());
        else
            setKeys(folder.path() / file.key(), file.value());
    }
    if (variant.contains("tensors"))
        copyTensors(folder / "model.safetensors", variant["tensors"]);
}

} // namespace

TEST_CASE("A setting that is honoured gives transformers' words and weights", "[families]") {
    const json all = test::readJson("tests/fixtures/variants.json");
    REQUIRE(!all.at("families").empty());
    for (const json& variant : all["families"]) {
        INFO(variant.dump().substr(0, 200));
        const test::ScratchFolder folder;
        makeVariant(folder, "families", variant);
        CHECK_NOTHROW(requireLoadableConfig(readFile(folder / "config.json"), "tiny"));
        const Kind kind = kindNamed(variant.at("kind").get<std::string>()).value();
        const Request request{.text = all.at("text"),
                              .generate = kind == Kind::Encoder ? 0 : all.at("generate").get<int>()};
        const ModelPtr model = loadModel(folder.path());
        const TracePtr trace = model->run(request);
        if (kind != Kind::Encoder) {
            const std::vector<int> ids = test::tokenIds(trace->written());
            CHECK(json(std::vector(ids.begin() + trace->promptLength() - 1, ids.end())) ==
                  variant.at("written"));
            CHECK(beamSearch(*model, request, 1).results.at(0).text == trace->output());
        }
        const std::vector<float> row = variant.at("row");
        const Matrix weights =
            trace->matrix({kind, Stage::Weights, trace->layers(kind) - 1, trace->heads(kind) - 1});
        CHECK(test::gap(weights.bottomRows(1), Eigen::Map<const Vector>(row.data(), std::ssize(row))) < 1e-5);
    }
}

TEST_CASE("A tokenizer's settings give transformers' ids", "[pretrained]") {
    const json all = test::readJson("tests/fixtures/variants.json");
    REQUIRE(!all.at("tokenizers").empty());
    for (const json& variant : all["tokenizers"]) {
        INFO(variant.at("files"));
        const test::ScratchFolder folder;
        makeVariant(folder, "tokenizers", variant);
        const auto tokenizer = loadPretrainedTokenizer(folder.path());
        json ids;
        for (const json& text : all.at("strings"))
            ids.push_back(test::tokenIds(tokenizer->encodeInput(text.get<std::string>(), std::nullopt)));
        CHECK(ids == variant.at("ids"));
    }
}

TEST_CASE("Any other setting that transformers acts on is refused, from the config alone", "[families]") {
    const auto [name, key, value] = GENERATE(table<std::string, std::string, std::string>({
        {"llama", "is_causal", "false"},
        {"gpt2", "is_causal", "null"},
        {"bert", "is_causal", "true"},
        {"t5", "is_causal", "false"},
        {"gpt2", "transformers_weights", R"("tuned.safetensors")"},
        {"gpt2", "is_encoder_decoder", "true"},
        {"gpt2", "activation_function", R"("mish")"},
        {"llama", "sliding_window", "4"},
        {"llama", "attention_chunk_size", "4"},
        {"llama", "per_layer_config", R"({"0": {"rms_norm_eps": 1}})"},
        {"llama", "rope_scaling", R"({"type": "dynamic", "factor": 2})"},
        {"qwen2", "layer_types", R"(["full_attention", "sliding_attention"])"},
        {"roberta", "quantization_config", R"({"bits": 4})"},
        {"distilbert", "auto_map", R"({"AutoModel": "mine.Model"})"},
    }));
    INFO(name << ' ' << key);
    const test::ScratchFolder folder(name);
    setKeys(folder / "config.json", {{key, json::parse(value)}});
    const auto namesIt = Contains(key == "rope_scaling" ? "dynamic" : "“" + key + "”");
    CHECK_THROWS_WITH(loadModel(folder.path()), namesIt);
    CHECK_THROWS_WITH(requireLoadableConfig(readFile(folder / "config.json"), "lab/tiny"),
                      namesIt && Contains("lab/tiny"));
}

TEST_CASE("A config alone tells whether a model is too large", "[families]") {
    for (const std::string& name : test::tinyCheckpointNames())
        CHECK_NOTHROW(requireLoadableConfig(readFile(test::folderOf(name) / "config.json"), name));
    // An encoder of 1.2 billion parameters, and a decoder of 1.6.
    json t5 = json::parse(R"({"model_type": "t5", "d_model": 2048, "d_ff": 5120, "num_heads": 32,
        "num_layers": 24, "feed_forward_proj": "gated-gelu", "architectures": ["T5EncoderModel"]})");
    CHECK_NOTHROW(requireLoadableConfig(t5.dump(), "large"));
    t5["architectures"][0] = "T5ForConditionalGeneration";
    CHECK_THROWS_WITH(requireLoadableConfig(t5.dump(), "large"), Contains("2000000000 parameters"));
    // Half the limit and a little more, which counts twice unless the output layer is tied.
    json gpt2 =
        json::parse(R"({"model_type": "gpt2", "vocab_size": 1400000, "architectures": ["GPT2LMHeadModel"]})");
    CHECK_NOTHROW(requireLoadableConfig(gpt2.dump(), "wide"));
    gpt2["tie_word_embeddings"] = false;
    CHECK_THROWS_WITH(requireLoadableConfig(gpt2.dump(), "wide"), Contains("2000000000 parameters"));
    CHECK_THROWS_WITH(requireLoadableConfig(
                          R"({"model_type": "gpt2", "n_embd": 1, "n_head": 1, "n_layer": 9999999})", "deep"),
                      Contains("65536 tensors"));
}

TEST_CASE("A rule of writing that isn't implemented stops only the writing", "[families]") {
    const test::ScratchFolder folder("gpt2");
    setKeys(folder / "generation_config.json", {{"guidance_scale", 3}});
    const ModelPtr model = loadModel(folder.path());
    CHECK(model->run({.text = "a", .target = "bc"})->output() == "bc");
    CHECK_THROWS_WITH(model->run({.text = "a", .generate = 1}), Contains("guidance_scale"));
    CHECK_THROWS_WITH(beamSearch(*model, {.text = "a"}, 2), Contains("guidance_scale"));
}

TEST_CASE("An adapter is refused, beside its base or alone", "[families]") {
    const test::ScratchFolder folder("llama");
    writeFile(folder / "adapter_config.json", "{}");
    CHECK_THROWS_WITH(loadModel(folder.path()), Contains("merge_and_unload"));
    fs::remove(folder / "config.json");
    CHECK_THROWS_WITH(loadModel(folder.path()), Contains("merge_and_unload"));
}

TEST_CASE("A run remarks on what its reader can't see", "[families]") {
    const auto remarksOn = [](const std::string& name, const Request& request, const json& generation = {}) {
        const test::ScratchFolder folder(name);
        if (!generation.is_null())
            setKeys(folder / "generation_config.json", generation);
        std::string text;
        for (const Message& remark : loadModel(folder.path())->run(request)->remarks())
            text += remark.english();
        return text;
    };
    const json endless = {{"eos_token_id", 99}};
    CHECK_THAT(remarksOn("t5", {.text = "a"}, endless), Contains("cut off") && Contains("128"));
    CHECK_THAT(remarksOn("gpt2", {.text = std::string(22, 'a'), .generate = 5}, endless),
               Contains("token 3,"));
    CHECK(remarksOn("t5", {.text = "a", .generate = 5}, endless).empty());
    CHECK(remarksOn("t5", {.text = "a", .target = ""}).empty());
    CHECK(remarksOn("gpt2", {.text = "a"}).empty());
    CHECK(remarksOn("bert", {.text = "a"}).empty());
    CHECK(remarksOn("en-fr-transformer", {.text = "I like onions."}).empty());

    const int first = test::modelNamed("gpt2")->run({.text = "a", .generate = 1})->written().back().id;
    CHECK_THAT(remarksOn("gpt2", {.text = "a", .generate = 5}, {{"eos_token_id", first}}),
               Contains("stopped at once"));
    CHECK_THAT(remarksOn("gpt2", {.text = "a", .generate = 1}, {{"suppress_tokens", first}}),
               Contains("likeliest"));
    CHECK(remarksOn("bert-classifier", {.text = "a"}).empty());
    CHECK_THAT(remarksOn("gpt2-classifier", {.text = "a"}), Contains("classifier is not read"));
}
